import { useMemo, type ReactNode } from 'react';
import type { DiagramNode } from '../../shared/diagram/model.ts';
import { lookOfNode } from '../../shared/diagram/view/captions.ts';
import { pick } from '../canvas/state/selection.ts';
import { Face } from '../palette/item-face.tsx';
import { useLinks } from './use-links.ts';
import './links.css';

const MOST_SHOWN = 300;

function Section({ title, nodes }: { readonly title: string; readonly nodes: readonly DiagramNode[] }): ReactNode {
  if (nodes.length === 0) return null;
  return (
    <section className="link-section" aria-label={title}>
      <h3>
        {title} <span className="count">{nodes.length}</span>
      </h3>
      {nodes.slice(0, MOST_SHOWN).map((node) => (
        <button
          key={node.address}
          type="button"
          className="palette-item"
          title={node.address}
          onClick={() => pick([node.address], 'elsewhere')}
        >
          <Face
            look={lookOfNode(node)}
            title={node.name}
            detail={[node.type, node.module].filter(Boolean).join(' in ')}
          />
        </button>
      ))}
      {nodes.length > MOST_SHOWN && (
        <p className="muted">And {nodes.length - MOST_SHOWN} more. Focus on the node to see them.</p>
      )}
    </section>
  );
}

/** What would be affected if the node changed or went, and what it needs itself. */
export function LinkSections({ id }: { readonly id: string }): ReactNode {
  const { direct, indirect, uses } = useLinks(useMemo(() => [id], [id]));
  return (
    <div className="stack">
      {direct.length + indirect.length === 0 && <p className="muted">No resource or output depends on it.</p>}
      <Section title="Used by" nodes={direct} />
      <Section title="Through those" nodes={indirect} />
      <Section title="Uses" nodes={uses} />
    </div>
  );
}
