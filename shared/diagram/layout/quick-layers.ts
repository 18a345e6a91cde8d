// Layers without ELK, which takes about a millisecond for each node: for diagrams of many hundreds of nodes.
import { groupBy } from '../../collections.ts';
import type { Link } from '../reach.ts';

const SWEEPS = 2;

/** Readers before what they read. A cycle is broken at the node that comes first. */
function readersFirst(
  ids: readonly string[],
  leaving: ReadonlyMap<string, Link[]>,
  arriving: ReadonlyMap<string, Link[]>,
): string[] {
  const unmet = new Map(ids.map((id) => [id, arriving.get(id)?.length ?? 0]));
  const order = new Set<string>();
  for (const start of [...ids.filter((id) => unmet.get(id) === 0), ...ids]) {
    const ready = order.has(start) ? [] : [start];
    for (const id of ready) {
      order.add(id);
      for (const { to } of leaving.get(id) ?? []) {
        unmet.set(to, (unmet.get(to) ?? 0) - 1);
        if (unmet.get(to) === 0 && !order.has(to)) ready.push(to);
      }
    }
  }
  return [...order];
}

/** From left to right, each layer from top to bottom. */
export function quickLayers(ids: readonly string[], links: readonly Link[]): string[][] {
  const [leaving, arriving] = [groupBy(links, (link) => link.from), groupBy(links, (link) => link.to)];
  // Each node goes one layer to the left of the leftmost thing that it reads.
  const heights = new Map<string, number>();
  for (const id of readersFirst(ids, leaving, arriving).toReversed()) {
    heights.set(
      id,
      (leaving.get(id) ?? []).reduce((most, { to }) => Math.max(most, (heights.get(to) ?? -1) + 1), 0),
    );
  }
  const layers = [...groupBy(ids, (id) => heights.get(id) ?? 0)]
    .toSorted(([left], [right]) => left - right)
    .map(([, layer]) => layer);

  const places = new Map<string, number>();
  const middleOfNeighbours = (id: string): number => {
    const neighbours = [
      ...(leaving.get(id) ?? []).map(({ to }) => to),
      ...(arriving.get(id) ?? []).map(({ from }) => from),
    ];
    const known = neighbours.flatMap((neighbour) => places.get(neighbour) ?? []);
    return known.reduce((sum, place) => sum + place, 0) / Math.max(1, known.length);
  };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const layer of layers) {
      const wishes = new Map(layer.map((id) => [id, middleOfNeighbours(id)]));
      layer.sort((upper, lower) => (wishes.get(upper) ?? 0) - (wishes.get(lower) ?? 0));
      for (const [index, id] of layer.entries()) places.set(id, (index + 0.5) / layer.length);
    }
  }
  return layers.toReversed();
}
