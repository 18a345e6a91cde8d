// Lays out the children of one frame from nothing: ELK layers each connected part, and the parts are packed.
import type { ELK, ElkNode } from 'elkjs/lib/elk-api.js';
import { groupBy } from '../collections.ts';
import { impliedLinks, type Link } from '../reach.ts';
import { boundsOf, GAP, snap, type Box, type Size } from './geometry.ts';
import { pack } from './pack.ts';

export type Layouter = Pick<ELK, 'layout'>;
export type Sizes = ReadonlyMap<string, Size>;
type Boxes = Map<string, Box>;

const LAYER_GAP = 60;
/** From this size on, a part gets ELK's quickest strategies. */
const LARGE_PART = 120;

function elkOptions(count: number): Record<string, string> {
  return {
    'elk.algorithm': 'layered',
    'elk.direction': 'RIGHT',
    'elk.randomSeed': '1',
    // Only the nodes' places are used: routing.ts draws the edges, across frames too.
    'elk.edgeRouting': 'POLYLINE',
    'elk.layered.edgeRouting.polyline.slopedEdgeZoneWidth': '100000',
    'elk.spacing.nodeNode': `${GAP}`,
    'elk.spacing.edgeNode': '20',
    'elk.spacing.edgeEdge': '2',
    'elk.layered.spacing.nodeNodeBetweenLayers': `${LAYER_GAP}`,
    'elk.layered.spacing.edgeNodeBetweenLayers': '0',
    'elk.layered.spacing.edgeEdgeBetweenLayers': '0',
    'elk.layered.mergeEdges': 'true',
    'elk.layered.nodePlacement.strategy': count < LARGE_PART ? 'NETWORK_SIMPLEX' : 'SIMPLE',
    'elk.layered.thoroughness': count < LARGE_PART ? '7' : '1',
  };
}

async function layered(sizes: Sizes, links: readonly Link[], elk: Layouter): Promise<Boxes> {
  if (links.length === 0) return new Map([...sizes].map(([id, size]) => [id, { ...size, x: 0, y: 0 }]));
  const graph: ElkNode = {
    id: '',
    layoutOptions: elkOptions(sizes.size),
    children: [...sizes].map(([id, { width, height }]) => ({ id, width, height })),
    edges: links.map(({ from, to }, index) => ({ id: `${index}`, sources: [from], targets: [to] })),
  };
  const { children = [] } = await elk.layout(graph);
  return new Map(
    children.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x: snap(x), y: snap(y), width, height }]),
  );
}

function connectedParts(ids: readonly string[], links: readonly Link[]): Map<string, string> {
  const [leaving, arriving] = [groupBy(links, (link) => link.from), groupBy(links, (link) => link.to)];
  const parts = new Map<string, string>();
  for (const first of ids) {
    const members = new Set(parts.has(first) ? [] : [first]);
    for (const id of members) {
      parts.set(id, first);
      for (const link of leaving.get(id) ?? []) members.add(link.to);
      for (const link of arriving.get(id) ?? []) members.add(link.from);
    }
  }
  return parts;
}

export function packParts(parts: readonly Boxes[]): Boxes {
  const measured = parts
    .map((boxes) => ({ boxes, bounds: boundsOf(boxes.values()) }))
    .toSorted((left, right) => right.bounds.width * right.bounds.height - left.bounds.width * left.bounds.height);
  const spots = pack(measured.map(({ bounds }) => bounds));
  const packed: Boxes = new Map();
  for (const [index, { boxes, bounds }] of measured.entries()) {
    const { x, y } = spots[index] ?? bounds;
    for (const [id, box] of boxes) packed.set(id, { ...box, x: box.x - bounds.x + x, y: box.y - bounds.y + y });
  }
  return packed;
}

/** The top left corner of the result is the origin. */
export async function layOutFresh(sizes: Sizes, allLinks: readonly Link[], elk: Layouter): Promise<Boxes> {
  const between = allLinks.filter(({ from, to }) => sizes.has(from) && sizes.has(to));
  const implied = impliedLinks(between);
  const links = between.filter((link) => !implied.has(link));
  const partOf = connectedParts([...sizes.keys()], links);
  const partLinks = groupBy(links, (link) => partOf.get(link.from));
  const parts: Boxes[] = [];
  for (const [part, members] of groupBy(sizes, ([id]) => partOf.get(id))) {
    parts.push(await layered(new Map(members), partLinks.get(part) ?? [], elk));
  }
  return packParts(parts);
}
