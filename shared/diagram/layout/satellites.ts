// ELK sees a frame as one node. This moves the cards around a frame to the side where their edges really end.
import type { Link } from '../reach.ts';
import { boundsOf, CARD, centreOf, GAP, overlaps, snap, type Box, type Point } from './geometry.ts';
import { extentOf } from './pack.ts';
import { LAYER_GAP } from './refold.ts';

/** A link between siblings. Where an edge ends deeper inside one, `inner` has that place, relative to the sibling. */
export interface Tie extends Link {
  readonly inner?: { readonly from?: Point; readonly to?: Point };
}

interface Pull {
  readonly neighbour: string;
  readonly inner?: Point;
}

/** A move must shorten a card's edges by this much, or the layers stay as they are. */
const WORTHWHILE = 0.8;
/** For each pixel by which the whole gets larger, in pixels of edge. */
const GROWTH_COST = 1.2;
const ROUNDS = 2;
const STEPS = [0, 1, -1, 2, -2, 3, -3];

/** Places along the four sides of `box`, level with `aim` or a few cards away from it. */
function placesAround(box: Box, aim: Point, card: Box): Box[] {
  return STEPS.flatMap((step) => {
    const x = snap(aim.x - card.width / 2) + step * (card.width + GAP);
    const y = snap(aim.y - card.height / 2) + step * (card.height + GAP);
    return [
      { ...card, x: box.x - card.width - LAYER_GAP, y },
      { ...card, x: box.x + box.width + LAYER_GAP, y },
      { ...card, x, y: box.y - card.height - GAP },
      { ...card, x, y: box.y + box.height + GAP },
    ];
  });
}

function pullsOn(id: string, ties: readonly Tie[]): Pull[] {
  return ties.flatMap(({ from, to, inner }) => {
    if (from === id) return { neighbour: to, inner: inner?.to };
    return to === id ? { neighbour: from, inner: inner?.from } : [];
  });
}

function bestPlace(id: string, card: Box, pulls: readonly Pull[], boxes: ReadonlyMap<string, Box>): Box {
  const others = [...boxes].filter(([other]) => other !== id).map(([, box]) => box);
  const rest = boundsOf(others);
  const aims = pulls.flatMap(({ neighbour, inner }) => {
    const box = boxes.get(neighbour);
    return box ? { box, aim: inner ? { x: box.x + inner.x, y: box.y + inner.y } : centreOf(box) } : [];
  });
  const cost = (place: Box): number => {
    const { x, y } = centreOf(place);
    const length = aims.reduce((sum, { aim }) => sum + Math.abs(aim.x - x) + Math.abs(aim.y - y), 0);
    return length + GROWTH_COST * (extentOf([rest, place]) - extentOf([rest]));
  };
  const limit = cost(card) * WORTHWHILE;
  const better = aims.flatMap(({ box, aim }) => placesAround(box, aim, card)).filter((place) => cost(place) < limit);
  const isFree = (place: Box): boolean => !others.some((other) => overlaps(place, other, GAP));
  return better.toSorted((left, right) => cost(left) - cost(right)).find(isFree) ?? card;
}

export function gatherSatellites(layered: ReadonlyMap<string, Box>, ties: readonly Tie[]): Map<string, Box> {
  const boxes = new Map(layered);
  if (!ties.some(({ inner }) => inner?.from ?? inner?.to)) return boxes;
  const moved = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [id, box] of boxes) {
      const pulls = box.height === CARD.height ? pullsOn(id, ties) : [];
      if (!pulls.some(({ neighbour, inner }) => inner ?? moved.has(neighbour))) continue;
      const place = bestPlace(id, box, pulls, boxes);
      if (place !== box) moved.add(id);
      boxes.set(id, place);
    }
  }
  return boxes;
}
