// Carries a diagram's edges over to the nodes that stand for their ends.
import { DEPENDS_ON, type DiagramEdge } from '../model.ts';
import { impliedLinks } from '../reach.ts';
import type { View, ViewEdge, ViewRead } from './view.ts';

/** Up to this many edges, a picture is clear with all of them. */
const FEW_EDGES = 16;

export function edgeId(from: string, to: string): string {
  return `${from} -> ${to}`;
}

export function mergeEdges(
  edges: readonly DiagramEdge[],
  standIns: ReadonlyMap<string, string>,
  parents: ReadonlyMap<string, string>,
): ViewEdge[] {
  const holds = (outer: string, inner: string | undefined): boolean =>
    inner !== undefined && (inner === outer || holds(outer, parents.get(inner)));

  const merged = new Map<string, { from: string; to: string; reads: ViewRead[] }>();
  for (const edge of edges) {
    const [from, to] = [standIns.get(edge.from), standIns.get(edge.to)];
    if (from === undefined || to === undefined || holds(from, to) || holds(to, from)) continue;
    // Where the local or the variable on the way is drawn, the edge goes through it instead.
    const reads = edge.reads.filter(({ through }) => through === undefined || standIns.get(through) !== through);
    if (reads.length === 0) continue;
    const id = edgeId(from, to);
    const entry = merged.get(id) ?? { from, to, reads: [] };
    entry.reads.push(...reads.map((read) => ({ ...read, from: edge.from, to: edge.to })));
    merged.set(id, entry);
  }
  return [...merged].map(([id, edge]) => ({
    id,
    ...edge,
    ordering: edge.reads.every((read) => read.argument === DEPENDS_ON),
  }));
}

export function thinOut(edges: readonly ViewEdge[]): Pick<View, 'edges' | 'impliedEdges'> {
  if (edges.length <= FEW_EDGES) return { edges, impliedEdges: [] };
  const implied = impliedLinks(edges);
  return { edges: edges.filter((edge) => !implied.has(edge)), impliedEdges: [...implied] };
}

/** `subnet_id ← id`, with the blocks' addresses where they are not the nodes at the ends. */
export function describeReads({ from, to, reads }: ViewEdge): string[] {
  const lines = reads.map((read) => {
    const reader = [read.from === from ? '' : read.from, read.argument].filter(Boolean).join('.');
    const source = [read.to === to && read.attribute ? '' : read.to, read.attribute].filter(Boolean).join('.');
    return `${reader || read.from} ← ${source}${read.through === undefined ? '' : ` (through ${read.through})`}`;
  });
  return [...new Set(lines)];
}
