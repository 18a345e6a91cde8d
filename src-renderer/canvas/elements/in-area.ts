// Which nodes and edges of a large diagram get elements.
import { boundsOf, overlaps, type Box, type Point } from '../../../shared/diagram/layout/geometry.ts';
import type { Picture } from '../../../shared/diagram/layout/picture.ts';
import type { View, ViewEdge, ViewNode } from '../../../shared/diagram/view/view.ts';

export function crosses(route: readonly Point[], area: Box): boolean {
  return route.some((to, index) => {
    const from = route[index - 1] ?? to;
    return (
      Math.min(from.x, to.x) <= area.x + area.width &&
      Math.max(from.x, to.x) >= area.x &&
      Math.min(from.y, to.y) <= area.y + area.height &&
      Math.max(from.y, to.y) >= area.y
    );
  });
}

export function nodesIn(area: Box, { nodes }: View, { boxes }: Picture): ViewNode[] {
  return nodes.filter(({ id }) => overlaps(boxes.get(id) ?? boundsOf([]), area));
}

/** React Flow draws an edge only if it knows both ends, and a node only if it knows the frames around it. */
export function withEndsAndFrames(ids: Iterable<string>, edges: readonly ViewEdge[], { nodes }: View): ViewNode[] {
  const needed = new Set<string | undefined>([...ids, ...edges.flatMap(({ from, to }) => [from, to])]);
  const inward = nodes.toReversed().filter(({ id, parent }) => needed.has(id) && needed.add(parent));
  return inward.toReversed();
}
