// Routes edges around nodes, wherever ELK or the user has put them. Edges that share an end may share their way.
import { boundsOf, centreOf, elbow, GRID, grow, sameBox, type Box, type Point } from './geometry.ts';
import type { LayoutEdge, LayoutGraph, Picture } from './picture.ts';
import { createRouteSearch, type Effort, type Journey } from './route-search.ts';
import { BLOCKED, surveyTerrain, tracksOf } from './terrain.ts';

const MARGIN = 60;
/** A larger picture (about 30,000 by 20,000 pixels) gets plain elbows. */
const MOST_CELLS = 6_000_000;
/** In pixels, for all edges together. A search takes time in proportion to the way, so the longest beyond this get elbows. */
const MOST_SEARCHED_LENGTH = 20_000_000;
const MANY_EDGES = 400;
const CAREFUL: Effort = { greed: 1.05, steps: 20_000 };
const HASTY: readonly Effort[] = [
  { greed: 2.5, steps: 4000 },
  { greed: 12, steps: 60_000 },
];

type Routes = Map<string, readonly Point[]>;

export function routeEdges({ nodes, edges }: LayoutGraph, boxes: Picture['boxes'], previous?: Picture): Routes {
  const located = edges.flatMap((edge, index) => {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    return from && to ? [{ edge, number: index + 1, from, to, length: lengthBetween(from, to) }] : [];
  });
  const bounds = grow(boundsOf(boxes.values()), MARGIN);
  if (located.length === 0 || (bounds.width / GRID) * (bounds.height / GRID) > MOST_CELLS) {
    return new Map(located.map(({ edge, from, to }) => [edge.id, elbow(from, to)]));
  }

  const terrain = surveyTerrain(nodes, boxes, bounds);
  const routes: Routes = new Map();
  function lay(edge: LayoutEdge, number: number, route: readonly Point[]): void {
    routes.set(edge.id, route);
    for (const track of tracksOf(terrain, route)) terrain.tracks[track] ||= number;
  }

  for (const { edge, number, from, to } of located) {
    const route = previous?.routes.get(edge.id);
    if (!route || !sameBox(from, previous?.boxes.get(edge.from)) || !sameBox(to, previous?.boxes.get(edge.to)))
      continue;
    const between = tracksOf(terrain, route).slice(1, -1);
    if (between.every((track) => !((terrain.flags[track >> 1] ?? BLOCKED) & BLOCKED))) lay(edge, number, route);
  }

  const numbered = new Map(nodes.map((node, index) => [node.id, { ...node, number: index + 1 }]));
  function framesAround(id: string): number[] {
    const parent = numbered.get(numbered.get(id)?.parent ?? '');
    return parent ? [parent.number, ...framesAround(parent.id)] : [0];
  }
  function journeyOf(edge: LayoutEdge, from: Box, to: Box): Journey {
    const [outwards, inwards] = [framesAround(edge.from), framesAround(edge.to)];
    const shared = outwards.filter((frame) => inwards.includes(frame));
    const frames = [...outwards, ...inwards].filter((frame) => shared.indexOf(frame) <= 0);
    return {
      from: { box: from, isFrame: numbered.get(edge.from)?.heading !== undefined },
      to: { box: to, isFrame: numbered.get(edge.to)?.heading !== undefined },
      mayEnter: (frame) => frames.includes(frame),
      mayJoin: (number) => {
        const other = edges[number - 1];
        return other?.ordering === edge.ordering && (other.to === edge.to || other.from === edge.from);
      },
    };
  }

  // Short edges go first, and get the straight ways.
  const unrouted = located.filter(({ edge }) => !routes.has(edge.id)).toSorted((a, b) => a.length - b.length);
  const efforts = unrouted.length > MANY_EDGES ? HASTY : [CAREFUL, ...HASTY];
  const search = createRouteSearch(terrain);
  let searched = 0;
  for (const { edge, number, from, to, length } of unrouted) {
    searched += length;
    if (searched > MOST_SEARCHED_LENGTH) {
      routes.set(edge.id, elbow(from, to));
      continue;
    }
    const journey = journeyOf(edge, from, to);
    let route: Point[] | undefined;
    for (const effort of efforts) route ??= search(journey, effort);
    lay(edge, number, route ?? elbow(from, to));
  }
  return routes;
}

function lengthBetween(from: Box, to: Box): number {
  const [start, end] = [centreOf(from), centreOf(to)];
  return Math.abs(end.x - start.x) + Math.abs(end.y - start.y);
}
