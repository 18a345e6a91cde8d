/** GROUNDPLAN_TEST_SEED picks other generated cases, for a longer search by hand. */
export function seededRandom(seed = Number(process.env.GROUNDPLAN_TEST_SEED ?? 1)) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  const below = (limit: number): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)]!;
  const times = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);
  const joined = (maxCount: number, pieces: readonly string[]) =>
    times(below(maxCount + 1), () => pick(pieces)).join('');
  return { below, pick, times, joined };
}

export function literal(text: string): string {
  const escaped = JSON.stringify(text).replace(
    /\\(.)/g,
    (pair, letter) => ({ b: '\\u0008', f: '\\u000c' })[letter as string] ?? pair,
  );
  return escaped.replace(
    /[$%{\u007f-\u00a0\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
