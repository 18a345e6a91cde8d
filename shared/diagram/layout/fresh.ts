// Lays out the children of one frame from nothing: ELK layers each connected part, and the parts are packed.
import type { ELK, ElkNode } from 'elkjs/lib/elk-api.js';
import { groupBy } from '../../collections.ts';
import { impliedLinks, type Link } from '../reach.ts';
import { boundsOf, CARD, GAP, GRID, snap, type Box, type Size } from './geometry.ts';
import { extentOf, pack } from './pack.ts';
import { quickLayers } from './quick-layers.ts';
import { LAYER_GAP, layersOf, refold } from './refold.ts';
import { gatherSatellites, type Tie } from './satellites.ts';

export type Layouter = Pick<ELK, 'layout'>;
export type Sizes = ReadonlyMap<string, Size>;
type Boxes = Map<string, Box>;

/** From this size on, a part takes ELK too long. */
const LARGE_PART = 150;
/** Above this size, ELK's best placement takes too long. */
const SMALL_PART = 60;

/** A part of at most this extent is readable in any window, whatever its shape. */
const SMALL_EXTENT = 1000;
/** Layers from left to right read best, so another shape must be this much more compact to be chosen. */
const HANDICAP = { downwards: 1.1, refolded: 1.5 };

/** More nodes than this get room for two more edges between their layers. */
const CROWD = 4;

type Direction = 'RIGHT' | 'DOWN';

function elkOptions(count: number, direction: Direction): Record<string, string> {
  return {
    'elk.algorithm': 'layered',
    'elk.direction': direction,
    'elk.randomSeed': '1',
    // Only the nodes' places are used: routing.ts draws the edges, across frames too.
    'elk.edgeRouting': 'POLYLINE',
    'elk.layered.edgeRouting.polyline.slopedEdgeZoneWidth': '100000',
    'elk.spacing.nodeNode': `${GAP}`,
    'elk.spacing.edgeNode': '20',
    'elk.spacing.edgeEdge': '2',
    'elk.layered.spacing.nodeNodeBetweenLayers': `${count > CROWD ? LAYER_GAP + 2 * GRID : LAYER_GAP}`,
    'elk.layered.spacing.edgeNodeBetweenLayers': '0',
    'elk.layered.spacing.edgeEdgeBetweenLayers': '0',
    'elk.layered.mergeEdges': 'true',
    'elk.layered.nodePlacement.strategy': count <= SMALL_PART ? 'NETWORK_SIMPLEX' : 'BRANDES_KOEPF',
    'elk.layered.thoroughness': count <= SMALL_PART ? '7' : '2',
  };
}

/** Projects repeat small shapes many times, and each call to ELK costs milliseconds. Only the order of ids matters. */
const knownShapes = new Map<string, readonly Box[]>();
const MOST_KNOWN_SHAPES = 500;

async function layered(sizes: Sizes, links: readonly Link[], direction: Direction, elk: Layouter): Promise<Boxes> {
  const ids = [...sizes.keys()];
  const nameOf = (id: string): string => `n${ids.indexOf(id)}`;
  const graph: ElkNode = {
    id: '',
    layoutOptions: elkOptions(sizes.size, direction),
    children: [...sizes].map(([id, { width, height }]) => ({ id: nameOf(id), width, height })),
    edges: links.map(({ from, to }, index) => ({ id: `${index}`, sources: [nameOf(from)], targets: [nameOf(to)] })),
  };
  const shape = JSON.stringify(graph);
  let boxes = knownShapes.get(shape);
  if (!boxes) {
    const { children = [] } = await elk.layout(graph);
    boxes = children.map(({ x = 0, y = 0, width = 0, height = 0 }) => ({ x: snap(x), y: snap(y), width, height }));
    if (knownShapes.size >= MOST_KNOWN_SHAPES) knownShapes.clear();
    knownShapes.set(shape, boxes);
  }
  return new Map(boxes.map((box, index) => [ids[index] ?? '', box]));
}

async function layOutPart(sizes: Sizes, links: readonly Link[], elk: Layouter | undefined): Promise<Boxes> {
  if (links.length === 0) return new Map([...sizes].map(([id, size]) => [id, { ...size, x: 0, y: 0 }]));
  if (!elk || sizes.size >= LARGE_PART) {
    return refold(quickLayers([...sizes.keys()], links).map((layer) => layer.map((id) => [id, sizes.get(id) ?? CARD])));
  }
  const rightwards = await layered(sizes, links, 'RIGHT', elk);
  const extent = extentOf(rightwards.values());
  if (extent <= SMALL_EXTENT) return rightwards;
  const shapes = [
    { boxes: rightwards, handicap: 1 },
    { boxes: refold(layersOf(rightwards)), handicap: HANDICAP.refolded },
  ];
  if (boundsOf(rightwards.values()).width === extent) {
    shapes.push({ boxes: await layered(sizes, links, 'DOWN', elk), handicap: HANDICAP.downwards });
  }
  const cost = ({ boxes, handicap }: (typeof shapes)[number]): number => extentOf(boxes.values()) * handicap;
  return shapes.reduce((best, shape) => (cost(shape) < cost(best) ? shape : best)).boxes;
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

function packParts(parts: readonly Boxes[]): Boxes {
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

/** The top left corner of the result is the origin. Without `elk` it is quicker and less tidy. */
export async function layOutFresh(sizes: Sizes, allLinks: readonly Tie[], elk: Layouter | undefined): Promise<Boxes> {
  const between = allLinks.filter(({ from, to }) => sizes.has(from) && sizes.has(to));
  const distinct = [...new Map(between.map((link) => [`${link.from}\n${link.to}`, link])).values()];
  const implied = impliedLinks(distinct);
  const links = distinct.filter((link) => !implied.has(link));
  const partOf = connectedParts([...sizes.keys()], links);
  const partLinks = groupBy(links, (link) => partOf.get(link.from));
  const partTies = groupBy(between, (link) => partOf.get(link.from));
  const parts: Boxes[] = [];
  for (const [part, members] of groupBy(sizes, ([id]) => partOf.get(id))) {
    const boxes = await layOutPart(new Map(members), partLinks.get(part) ?? [], elk);
    parts.push(boxes.size < LARGE_PART ? gatherSatellites(boxes, partTies.get(part) ?? []) : boxes);
  }
  return packParts(parts);
}
