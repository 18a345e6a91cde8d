// Says how one JSON value follows from another. What has not changed keeps its identity at the receiving end.

/** Items that the old list has at `start`. */
type Kept = [start: number, count: number];

export type Patch =
  | 'same'
  | { readonly value: unknown }
  | { readonly fields: Readonly<Record<string, Patch>> }
  | { readonly items: readonly (Readonly<Kept> | { readonly value: unknown })[] };

type Fields = Readonly<Record<string, unknown>>;

function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

function hasFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !isList(value);
}

/** The values are immutable, so each item is printed once. */
const printed = new WeakMap<object, string>();

function textOf(item: unknown): string {
  if (typeof item !== 'object' || item === null) return JSON.stringify(item);
  const text = printed.get(item) ?? JSON.stringify(item);
  printed.set(item, text);
  return text;
}

function listPatch(old: readonly unknown[], next: readonly unknown[]): Patch {
  const items: (Kept | { readonly value: unknown })[] = [];
  let places: Map<string, number> | undefined;
  let expected = 0;

  function placeOf(item: unknown): number | undefined {
    const isExpected = expected < old.length && (old[expected] === item || textOf(old[expected]) === textOf(item));
    if (isExpected) return expected;
    places ??= new Map(old.map((other, index) => [textOf(other), index]));
    return places.get(textOf(item));
  }

  let isSame = old.length === next.length;
  for (const [index, item] of next.entries()) {
    const place = placeOf(item);
    const last = items.at(-1);
    if (place === undefined) items.push({ value: item });
    else if (Array.isArray(last) && last[0] + last[1] === place) last[1]++;
    else items.push([place, 1]);
    expected = (place ?? expected) + 1;
    isSame &&= place === index;
  }
  return isSame ? 'same' : { items };
}

function fieldsPatch(old: Fields, next: Fields): Patch {
  const namesIn = (fields: Fields): string[] => Object.keys(fields).filter((name) => fields[name] !== undefined);
  const patches = namesIn(next).map((name) => [name, patchBetween(old[name], next[name])] as const);
  const isSame = patches.length === namesIn(old).length && patches.every(([, patch]) => patch === 'same');
  return isSame ? 'same' : { fields: Object.fromEntries(patches) };
}

/** An item of a list is either kept or sent whole. */
export function patchBetween(old: unknown, next: unknown): Patch {
  if (old === next) return 'same';
  if (isList(old) && isList(next)) return listPatch(old, next);
  return hasFields(old) && hasFields(next) ? fieldsPatch(old, next) : { value: next };
}

export function applyPatch(old: unknown, patch: Patch): unknown {
  if (patch === 'same') return old;
  if ('value' in patch) return patch.value;
  if ('items' in patch) {
    const list = old as readonly unknown[];
    return patch.items.flatMap((item) => ('value' in item ? [item.value] : list.slice(item[0], item[0] + item[1])));
  }
  const fields = Object.entries(patch.fields);
  return Object.fromEntries(fields.map(([name, inner]) => [name, applyPatch((old as Fields)[name], inner)]));
}

/** `next`, in which all that `old` has too keeps its identity. */
export function sharingWith<Value>(old: unknown, next: Value): Value {
  return applyPatch(old, patchBetween(old, next)) as Value;
}
