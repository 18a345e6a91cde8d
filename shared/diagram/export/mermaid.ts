import { kindOf } from '../changes.ts';
import { groupBy } from '../../collections.ts';
import { CHANGE_PAINTS, INK, linesOf, type Drawing } from './drawing.ts';

/** Mermaid reads `#35;` as a character, and quotes, HTML, Markdown and `%%` as syntax even inside a label. */
function escapeLabel(text: string): string {
  return text.replace(/[^\p{L}\p{N} .,/+×·–−±~-]/gu, (character) => `#${character.codePointAt(0)};`);
}

export function toMermaid({ view, changesOf }: Drawing): string {
  const ids = new Map(view.nodes.map(({ id }, index) => [id, `n${index}`]));
  const children = groupBy(view.nodes, (node) => node.parent);

  function declare(parent: string | undefined, indent: string): string[] {
    return (children.get(parent) ?? []).flatMap((node) => {
      const lines = linesOf(node, changesOf(node)).map(escapeLabel);
      if (node.shape === 'card') return [`${indent}${ids.get(node.id)}("${lines.join('<br/>')}")`];
      const heading = `${indent}subgraph ${ids.get(node.id)}["${lines.join(' · ')}"]`;
      return [heading, ...declare(node.id, `${indent}  `), `${indent}end`];
    });
  }

  const styles = view.nodes.flatMap((node) => {
    const kind = kindOf(changesOf(node).own) ?? 'unchanged';
    const { fill, line } = CHANGE_PAINTS[kind];
    return kind === 'unchanged' ? [] : `  style ${ids.get(node.id)} fill:${fill},stroke:${line},color:${INK.text}`;
  });
  const edges = view.edges.map(
    ({ from, to, ordering }) => `  ${ids.get(from)} ${ordering ? '-.->' : '-->'} ${ids.get(to)}`,
  );
  return ['flowchart LR', ...declare(undefined, '  '), ...edges, ...styles, ''].join('\n');
}
