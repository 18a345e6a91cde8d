import { append, groupBy } from '../../collections.ts';
import { isObject, type DiagramEdge, type DiagramNode } from '../model.ts';

/** Answers questions about the references among some resources and data sources. */
export interface Neighbours {
  readersOf(node: DiagramNode): DiagramNode[];
  refersTo(node: DiagramNode, other: DiagramNode): boolean;
  /** What a node refers to in an argument, or anywhere in a nested block, of this name. */
  targetsOf(node: DiagramNode, name: string): readonly DiagramNode[];
}

const NONE: readonly DiagramNode[] = [];

export function neighboursAmong(nodes: readonly DiagramNode[], edges: readonly DiagramEdge[]): Neighbours {
  const objects = new Map(nodes.filter(isObject).map((node) => [node.address, node]));
  const leaving = groupBy(edges, (edge) => edge.from);
  const arriving = groupBy(edges, (edge) => edge.to);
  const named = new Map<DiagramNode, Map<string, DiagramNode[]>>();

  function targetsByName(node: DiagramNode): Map<string, DiagramNode[]> {
    const known = named.get(node);
    if (known) return known;
    const targets = new Map<string, DiagramNode[]>();
    for (const { to, reads } of leaving.get(node.address) ?? []) {
      const target = objects.get(to);
      const names = new Set(reads.flatMap(({ argument }) => argument.split('.')));
      if (target) for (const name of names) append(targets, name, target);
    }
    named.set(node, targets);
    return targets;
  }

  return {
    readersOf: (node) => (arriving.get(node.address) ?? []).flatMap((edge) => objects.get(edge.from) ?? []),
    refersTo: (node, other) => leaving.get(node.address)?.some(({ to }) => to === other.address) ?? false,
    targetsOf: (node, name) => targetsByName(node).get(name) ?? NONE,
  };
}

/** Glue and placement chains are a few links long in real projects. */
export const LONGEST_CHAIN = 50;
