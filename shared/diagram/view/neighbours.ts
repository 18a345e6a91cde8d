import { groupBy } from '../../collections.ts';
import { isObject, type DiagramEdge, type DiagramNode } from '../model.ts';

/** Answers questions about the references among some resources and data sources. */
export interface Neighbours {
  readersOf(node: DiagramNode): DiagramNode[];
  refersTo(node: DiagramNode, other: DiagramNode): boolean;
  /** What a node refers to in an argument, or anywhere in a nested block, of this name. */
  targetsOf(node: DiagramNode, name: string): DiagramNode[];
}

export function neighboursAmong(nodes: readonly DiagramNode[], edges: readonly DiagramEdge[]): Neighbours {
  const objects = new Map(nodes.filter(isObject).map((node) => [node.address, node]));
  const leaving = groupBy(edges, (edge) => edge.from);
  const arriving = groupBy(edges, (edge) => edge.to);
  return {
    readersOf: (node) => (arriving.get(node.address) ?? []).flatMap((edge) => objects.get(edge.from) ?? []),
    refersTo: (node, other) => leaving.get(node.address)?.some(({ to }) => to === other.address) ?? false,
    targetsOf: (node, name) =>
      (leaving.get(node.address) ?? [])
        .filter((edge) => edge.reads.some((read) => read.argument.split('.').includes(name)))
        .flatMap((edge) => objects.get(edge.to) ?? []),
  };
}

/** Glue and placement chains are a few links long in real projects. */
export const LONGEST_CHAIN = 50;
