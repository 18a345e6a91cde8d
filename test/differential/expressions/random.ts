/** A small seeded generator (mulberry32): one seed gives the same cases everywhere. */
export function seededRandom(seed: number) {
  let state = seed;
  function fraction(): number {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }
  const below = (limit: number) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (probability: number) => fraction() < probability,
    pick: <Item>(items: readonly Item[]): Item => items[below(items.length)]!,
    /** Between none and `most` results. */
    several: <Item>(most: number, make: (index: number) => Item): Item[] =>
      Array.from({ length: below(most + 1) }, (_, index) => make(index)),
  };
}

export type Random = ReturnType<typeof seededRandom>;
