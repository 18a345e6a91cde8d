/** One symbol, or a package of two lighter items. */
interface Item {
  readonly weight: number;
  readonly symbols: readonly number[];
}

function packagesOf(items: readonly Item[]): Item[] {
  return items.flatMap((second, index) => {
    const first = index % 2 === 1 ? items[index - 1] : undefined;
    return first ? { weight: first.weight + second.weight, symbols: [...first.symbols, ...second.symbols] } : [];
  });
}

/** The length of each symbol's code, by package-merge. At equal weight, packages and low symbols count as lighter. */
export function codeLengths(frequencies: readonly number[], maxLength: number): number[] {
  const byWeight = (left: Item, right: Item): number => left.weight - right.weight;
  const leaves = frequencies
    .flatMap((weight, symbol) => (weight > 0 ? { weight, symbols: [symbol] } : []))
    .sort(byWeight);
  if (leaves.length <= 2) return frequencies.map(Math.sign);

  let items: Item[] = leaves;
  for (let level = 1; level < Math.min(maxLength, leaves.length - 1); level++) {
    items = [...packagesOf(items), ...leaves].sort(byWeight);
  }
  return tally(
    items.slice(0, 2 * leaves.length - 2).flatMap(({ symbols }) => symbols),
    frequencies.length,
  );
}

/** How often each symbol below `size` occurs. */
export function tally(symbols: readonly number[], size: number): number[] {
  const counts = Array<number>(size).fill(0);
  for (const symbol of symbols) counts[symbol] = (counts[symbol] ?? 0) + 1;
  return counts;
}

/** The canonical codes of RFC 1951, each with its bits in the order in which they are written. */
export function codesFor(lengths: readonly number[]): number[] {
  const codes = lengths.map(() => 0);
  let next = 0;
  for (let length = 1; length <= 15; length++, next *= 2) {
    for (const [symbol, own] of lengths.entries()) {
      if (own === length)
        codes[symbol] = parseInt([...(next++).toString(2).padStart(length, '0')].reverse().join(''), 2);
    }
  }
  return codes;
}
