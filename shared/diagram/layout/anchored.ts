// Lays out the children of one frame when some already have a place: those stay, and the rest find room.
import type { Link } from '../reach.ts';
import { layOutFresh, type Layouter, type Sizes } from './fresh.ts';
import { boundsOf, GAP, overlaps, snap, type Box, type Point, type Size } from './geometry.ts';
import { ASPECT } from './pack.ts';

/** More new nodes than this are laid out together, beside the old ones. */
const FEW_NEW = 5;
/** Nodes that the user put this close together are left alone. */
const CLOSEST = 10;

/** Moves a box right or down, whichever is shorter, until it lies on nothing. */
function shiftClear(box: Box, taken: readonly Box[]): Box {
  const slide = (move: (from: Box, obstacle: Box) => Box): Box => {
    let moved = box;
    for (;;) {
      const current = moved;
      const obstacle = taken.find((other) => overlaps(current, other, CLOSEST));
      if (!obstacle) return moved;
      moved = move(moved, obstacle);
    }
  };
  const right = slide((from, obstacle) => ({ ...from, x: obstacle.x + obstacle.width + GAP }));
  if (right === box) return box;
  const down = slide((from, obstacle) => ({ ...from, y: obstacle.y + obstacle.height + GAP }));
  return right.x - box.x < down.y - box.y ? right : down;
}

function besideAll(taken: readonly Box[]): Point {
  const { x, y, width, height } = boundsOf(taken);
  return width < height * ASPECT ? { x: x + width + GAP, y } : { x, y: y + height + GAP };
}

/** The free place nearest to `wish`, next to another node. One that needs no larger frame is preferred. */
function freeSpot(size: Size, wish: Point, taken: readonly Box[]): Box {
  const bounds = boundsOf(taken);
  const cost = (box: Box): number => {
    const grown = boundsOf([bounds, box]);
    const growth = grown.width - bounds.width + grown.height - bounds.height;
    return Math.abs(box.x - wish.x) + Math.abs(box.y - wish.y) + 2 * growth;
  };
  const candidates = taken
    .flatMap(({ x, y, width, height }) => [
      { x, y: y + height + GAP },
      { x: x + width + GAP, y },
      { x: x - size.width - GAP, y },
      { x, y: y - size.height - GAP },
    ])
    .map((point) => ({ box: { ...size, ...point }, cost: cost({ ...size, ...point }) }))
    .toSorted((left, right) => left.cost - right.cost);
  const free = candidates.find(({ box }) => !taken.some((other) => overlaps(box, other, GAP)));
  return free?.box ?? { ...size, ...besideAll(taken) };
}

export async function layOutAnchored(
  sizes: Sizes,
  anchors: ReadonlyMap<string, Point>,
  newcomers: readonly string[],
  links: readonly Link[],
  elk: Layouter | undefined,
): Promise<Map<string, Box>> {
  const boxes = new Map<string, Box>();
  const taken: Box[] = [];
  const put = (id: string, box: Box): void => {
    boxes.set(id, box);
    taken.push(box);
  };

  // Frames grow to the right and down, so what lies top left keeps its place.
  const anchored = [...anchors].toSorted(
    ([leftId, left], [rightId, right]) =>
      Number(newcomers.includes(leftId)) - Number(newcomers.includes(rightId)) || left.x + left.y - right.x - right.y,
  );
  for (const [id, { x, y }] of anchored) {
    const size = sizes.get(id);
    if (size) put(id, shiftClear({ ...size, x: snap(x), y: snap(y) }, taken));
  }

  const unplaced = new Map([...sizes].filter(([id]) => !boxes.has(id)));
  if (unplaced.size > FEW_NEW) {
    const origin = besideAll(taken);
    const together = await layOutFresh(unplaced, links, elk);
    for (const [id, box] of together) put(id, { ...box, x: box.x + origin.x, y: box.y + origin.y });
    return boxes;
  }
  for (const [id, size] of unplaced) {
    const link = links.find(({ from, to }) => (from === id && boxes.has(to)) || (to === id && boxes.has(from)));
    const neighbour = link && boxes.get(link.from === id ? link.to : link.from);
    put(id, freeSpot(size, neighbour ?? besideAll(taken), taken));
  }
  return boxes;
}
