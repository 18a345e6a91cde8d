import { kindOf } from '../changes.ts';
import { groupBy } from '../../collections.ts';
import type { ViewEdge } from '../view/view.ts';
import { CHANGE_PAINTS, INK, linesOf, printable, type Drawing } from './drawing.ts';

/** Graphviz reads backslashes and HTML entities inside quotes. */
function quoted(...lines: readonly string[]): string {
  const escaped = lines.map((line) => printable(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;'));
  return `"${escaped.join('\\n')}"`;
}

const cluster = (id: string): string => quoted(`cluster_${id}`);

export function toDot({ view, changesOf }: Drawing): string {
  const children = groupBy(view.nodes, (node) => node.parent);
  const joined = new Set(view.edges.flatMap(({ from, to }) => [from, to]));

  function declare(parent: string | undefined, indent: string): string[] {
    return (children.get(parent) ?? []).flatMap((node) => {
      const changes = changesOf(node);
      const { line, fill } = CHANGE_PAINTS[kindOf(changes.own) ?? 'unchanged'];
      const label = `label=${quoted(...linesOf(node, changes))} color="${line}"`;
      if (node.shape === 'card') return [`${indent}${quoted(node.id)} [${label} fillcolor="${fill}"]`];
      return [
        `${indent}subgraph ${cluster(node.id)} {`,
        `${indent}  graph [${label} style=rounded]`,
        // An edge cannot end at a cluster: it ends at a hidden node, and is clipped to the cluster's border.
        ...(joined.has(node.id) ? [`${indent}  ${quoted(node.id)} [shape=point style=invis]`] : []),
        ...declare(node.id, `${indent}  `),
        `${indent}}`,
      ];
    });
  }

  function edge({ from, to, ordering }: ViewEdge): string {
    const settings = [
      ...(ordering ? ['style=dashed'] : []),
      ...(children.has(from) ? [`ltail=${cluster(from)}`] : []),
      ...(children.has(to) ? [`lhead=${cluster(to)}`] : []),
    ];
    return `  ${quoted(from)} -> ${quoted(to)}${settings.length > 0 ? ` [${settings.join(' ')}]` : ''}`;
  }

  return [
    'digraph groundplan {',
    '  graph [rankdir=LR compound=true fontname="Helvetica" fontsize=11]',
    '  node [shape=box style="rounded,filled" fontname="Helvetica" fontsize=11]',
    `  edge [color="${INK.edge}"]`,
    ...declare(undefined, '  '),
    ...view.edges.map(edge),
    '}\n',
  ].join('\n');
}
