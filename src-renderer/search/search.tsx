import { Command } from 'cmdk';
import { Search as SearchIcon } from 'lucide-react';
import { createRef, useMemo, useState, type ReactNode } from 'react';
import { EMPTY_DIAGRAM } from '../../shared/diagram/model.ts';
import { searchDiagram } from '../../shared/diagram/search.ts';
import { lookOfNode } from '../../shared/diagram/view/captions.ts';
import { useScene } from '../canvas/state/scene.ts';
import { pick } from '../canvas/state/selection.ts';
import { TypeIcon } from '../canvas/type-icon.tsx';
import { printKeys } from '../commands/keys.ts';
import './search.css';

const MOST_MATCHES = 30;
const input = createRef<HTMLInputElement>();

export function focusSearch(): void {
  input.current?.focus();
}

export function Search(): ReactNode {
  const diagram = useScene(({ scene }) => scene?.diagram ?? EMPTY_DIAGRAM);
  const [query, setQuery] = useState('');
  const matches = useMemo(() => searchDiagram(diagram, query, MOST_MATCHES), [diagram, query]);

  function go(address: string): void {
    setQuery('');
    pick([address], 'elsewhere');
  }

  return (
    <Command className="search" label="Find a resource or a value" shouldFilter={false} vimBindings={false} loop>
      <SearchIcon size={15} aria-hidden />
      <Command.Input
        ref={input}
        className="input"
        placeholder="Find a resource or a value"
        value={query}
        onValueChange={setQuery}
        onBlur={() => setQuery('')}
        onKeyDown={({ key }) => key === 'Escape' && setQuery('')}
      />
      <kbd>{printKeys('K')}</kbd>
      <Command.List
        className="menu"
        label="Matches"
        hidden={matches.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {matches.map(({ node, value }) => (
          <Command.Item key={node.address} className="menu-item" value={node.address} onSelect={() => go(node.address)}>
            <TypeIcon look={lookOfNode(node)} size={26} />
            <span className="search-text">
              <span className="clipped">{node.address}</span>
              <span className="clipped muted">
                {[lookOfNode(node).label, node.count === 0 && 'unused', value ?? node.facts[0]]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </span>
          </Command.Item>
        ))}
      </Command.List>
      {query.trim() !== '' && matches.length === 0 && (
        <div className="menu" role="status">
          <p className="menu-item muted">Nothing matches.</p>
        </div>
      )}
    </Command>
  );
}
