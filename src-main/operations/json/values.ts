// Values as the JSON formats write them: known parts as data, unknown and sensitive parts as masks of the same shape.
import type { InstanceAddress, InstanceKey } from '../../../shared/address/instance.ts';
import { printInstance } from '../../../shared/address/instance.ts';
import { printProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { exactJsonNumber, type JsonObject } from '../../../shared/exact-json.ts';
import { SENSITIVE } from '../../engine/values/marks.ts';
import { printNumber } from '../../engine/values/number.ts';
import type { Path } from '../../engine/values/path.ts';
import type { Value } from '../../engine/values/value.ts';

export function objectOf<Entry>(
  entries: Iterable<readonly [string, Entry]>,
  convert: (entry: Entry) => unknown,
): JsonObject {
  return Object.fromEntries([...entries].map(([name, entry]) => [name, convert(entry)]));
}

export function unlessEmpty<Data extends object>(data: Data): Data | undefined {
  return Object.keys(data).length > 0 ? data : undefined;
}

export function sortedBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] {
  const keyed = [...items].map((item) => ({ item, key: keyOf(item) }));
  keyed.sort((left, right) => Number(left.key > right.key) - Number(left.key < right.key));
  return keyed.map(({ item }) => item);
}

/** Secrets included. An unknown is left out, or null where its position matters. */
export function knownData(value: Value): unknown {
  if ('elements' in value) return value.elements.map((element) => knownData(element) ?? null);
  if ('entries' in value) return objectOf(value.entries, knownData);
  if (value.kind === 'unknown') return undefined;
  if (value.kind === 'null') return null;
  return value.kind === 'number' ? exactJsonNumber(printNumber(value.value)) : value.value;
}

function maskOfParts(value: Value, mask: (part: Value) => unknown): unknown {
  if ('elements' in value) return value.elements.map(mask);
  return 'entries' in value && objectOf(value.entries, (part) => mask(part) || undefined);
}

export function unknownMask(value: Value): unknown {
  return value.kind === 'unknown' || maskOfParts(value, unknownMask);
}

export function sensitiveMask(value: Value): unknown {
  if (value.marks & SENSITIVE) return true;
  if (value.kind !== 'unknown') return maskOfParts(value, sensitiveMask);
  if (value.type.kind === 'map' || value.type.kind === 'object') return {};
  return ['list', 'set', 'tuple'].includes(value.type.kind) && [];
}

export function pathData(path: Path): (string | number)[] {
  return path.map((step) => (step.kind === 'attribute' ? step.name : step.kind === 'key' ? step.key : step.index));
}

export function keyData(key: InstanceKey): string | number | undefined {
  if (key.kind === 'single') return undefined;
  return key.kind === 'count' ? key.index : key.key;
}

/** The properties that every description of a resource instance starts with. */
export function instanceData(address: InstanceAddress, provider: ProviderAddress): JsonObject {
  const { mode, type, name } = address.resource;
  const index = keyData(address.key);
  return { address: printInstance(address), mode, type, name, index, provider_name: printProvider(provider) };
}
