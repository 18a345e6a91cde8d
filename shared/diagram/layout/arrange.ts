// Gives every node a box and every edge a route. Frames are laid out from the inside out, each by itself.
import { append, groupBy } from '../collections.ts';
import type { Link } from '../reach.ts';
import { layOutAnchored } from './anchored.ts';
import { layOutFresh, type Layouter } from './fresh.ts';
import { boundsOf, CARD, FRAME_PADDING, type Box, type Point, type Size } from './geometry.ts';
import type { LayoutGraph, LayoutNode, LayoutRequest, Picture } from './picture.ts';
import { routeEdges } from './routing.ts';

/** In a larger diagram ELK arranges only the frames that hold other frames. */
const MOST_NODES_FOR_ELK = 500;

/** For each frame, the links between its children: an edge counts in the lowest frame that holds both its ends. */
function linksByFrame({ nodes, edges }: LayoutGraph): Map<string | undefined, Link[]> {
  const chains = new Map<string | undefined, readonly string[]>();
  for (const { id, parent } of nodes) chains.set(id, [...(chains.get(parent) ?? []), id]);
  const links = new Map<string | undefined, Link[]>();
  const seen = new Set<string>();
  for (const edge of edges) {
    const [fromChain = [], toChain = []] = [chains.get(edge.from), chains.get(edge.to)];
    const depth = fromChain.findIndex((id, index) => id !== toChain[index]);
    const [from, to] = [fromChain[depth], toChain[depth]];
    if (from === undefined || to === undefined || seen.has(`${from}\n${to}`)) continue;
    seen.add(`${from}\n${to}`);
    append(links, fromChain[depth - 1], { from, to });
  }
  return links;
}

export async function arrange({ graph, anchors, newcomers, previous }: LayoutRequest, elk: Layouter): Promise<Picture> {
  const children = groupBy(graph.nodes, (node) => node.parent);
  const links = linksByFrame(graph);
  const relative = new Map<string, Box>();

  async function layOutChildren(frame: string | undefined, corner: Point): Promise<Map<string, Box>> {
    const sizes = new Map<string, Size>();
    const places = new Map<string, Point>();
    for (const child of children.get(frame) ?? []) {
      const { x, y, width, height } = await measure(child);
      sizes.set(child.id, { width, height });
      const anchor = anchors.get(child.id);
      if (anchor && anchor.in === frame) places.set(child.id, { x: anchor.x + x, y: anchor.y + y });
    }
    const isWorthElk = graph.nodes.length <= MOST_NODES_FOR_ELK || [...sizes.keys()].some((id) => children.has(id));
    const layouter = isWorthElk ? elk : undefined;
    if (places.size > 0) return layOutAnchored(sizes, places, newcomers, links.get(frame) ?? [], layouter);
    const fresh = await layOutFresh(sizes, links.get(frame) ?? [], layouter);
    return new Map([...fresh].map(([id, box]) => [id, { ...box, x: box.x + corner.x, y: box.y + corner.y }]));
  }

  /** A node's size, and how far its corner must move so that a frame fits around what it holds. */
  async function measure({ id, heading }: LayoutNode): Promise<Box> {
    if (heading === undefined) return { x: 0, y: 0, ...CARD };
    const { top, side, bottom } = FRAME_PADDING;
    const inner = await layOutChildren(id, { x: side, y: top });
    const bounds = boundsOf(inner.values());
    const [x, y] = [bounds.x - side, bounds.y - top];
    for (const [child, box] of inner) relative.set(child, { ...box, x: box.x - x, y: box.y - y });
    return { x, y, width: Math.max(heading, bounds.width + 2 * side), height: bounds.height + top + bottom };
  }

  for (const [id, box] of await layOutChildren(undefined, { x: 0, y: 0 })) relative.set(id, box);

  const boxes = new Map<string, Box>();
  for (const { id, parent } of graph.nodes) {
    const box = relative.get(id);
    const origin = boxes.get(parent ?? '') ?? { x: 0, y: 0 };
    if (box) boxes.set(id, { ...box, x: box.x + origin.x, y: box.y + origin.y });
  }
  return { boxes, routes: routeEdges(graph, boxes, previous) };
}
