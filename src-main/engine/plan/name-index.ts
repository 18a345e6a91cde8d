import { append } from '../../../shared/collections.ts';

/** The names along an address or a pattern, without keys: `['module.net', 'aws_vpc.main']`. */
export type Names = readonly string[];

function prefixesOf(names: Names): string[] {
  return names.map((_, depth) => names.slice(0, depth + 1).join('.'));
}

/** Finds the few things that a `moved` block may concern, so that no block is compared with them all. */
export class NameIndex<Item> {
  readonly #at = new Map<string, Item[]>();
  readonly #atOrInside = new Map<string, Item[]>();

  add(names: Names, item: Item): void {
    append(this.#at, names.join('.'), item);
    for (const prefix of prefixesOf(names)) append(this.#atOrInside, prefix, item);
  }

  /** What was added at these names, inside them or around them. */
  near(...places: readonly Names[]): Item[] {
    const found = places.flatMap((names) => [
      ...(this.#atOrInside.get(names.join('.')) ?? []),
      ...prefixesOf(names).flatMap((prefix) => this.#at.get(prefix) ?? []),
    ]);
    return [...new Set(found)];
  }
}
