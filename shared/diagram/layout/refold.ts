import { GAP, snap, type Box, type Size } from './geometry.ts';
import { ASPECT } from './pack.ts';

type Entry = readonly [id: string, size: Size];

export const LAYER_GAP = 60;

/** Left to right, each from top to bottom. */
export function layersOf(boxes: ReadonlyMap<string, Box>): Entry[][] {
  const layers: [string, Box][][] = [];
  let right = -Infinity;
  for (const entry of [...boxes].toSorted(([, left], [, other]) => left.x - other.x)) {
    const [, { x, width }] = entry;
    if (x >= right) layers.push([]);
    layers.at(-1)?.push(entry);
    right = Math.max(right, x + width);
  }
  return layers.map((layer) => layer.toSorted(([, upper], [, lower]) => upper.y - lower.y));
}

/** Cuts items into runs of at most `limit` in length. A run has at least one item. */
function runsOf<Item>(items: readonly Item[], lengthOf: (item: Item) => number, limit: number): Item[][] {
  const runs: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    if (used + lengthOf(item) > limit) {
      runs.push([]);
      used = 0;
    }
    runs.at(-1)?.push(item);
    used += lengthOf(item);
  }
  return runs;
}

const heightOf = (column: readonly Entry[]): number => column.reduce((sum, [, box]) => sum + box.height + GAP, 0);
const widthOf = (column: readonly Entry[]): number => Math.max(...column.map(([, box]) => box.width)) + LAYER_GAP;

/** Keeps the order of a layered layout, but breaks tall layers into columns and a long run of layers into rows. */
export function refold(layers: readonly Entry[][]): Map<string, Box> {
  const area = layers.flat().reduce((sum, [, box]) => sum + (box.width + LAYER_GAP) * (box.height + GAP), 0);
  const tallest = Math.sqrt(area / ASPECT);
  const columns = layers.flatMap((layer) => runsOf(layer, (entry) => heightOf([entry]), tallest));
  const boxes = new Map<string, Box>();
  let top = 0;
  for (const [index, row] of runsOf(columns, widthOf, 1.35 * tallest * ASPECT).entries()) {
    const rowHeight = Math.max(...row.map(heightOf));
    let x = 0;
    // Every other row runs backwards, so that the flow goes on where the row above ended.
    for (const column of index % 2 === 0 ? row : row.toReversed()) {
      let y = top + snap((rowHeight - heightOf(column)) / 2);
      for (const [id, box] of column) {
        boxes.set(id, { ...box, x, y });
        y += box.height + GAP;
      }
      x += widthOf(column);
    }
    top += rowHeight + LAYER_GAP - GAP;
  }
  return boxes;
}
