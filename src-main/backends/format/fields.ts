// Checked access to parsed JSON. A mismatch throws an error that says where.
import { isJsonObject, type JsonObject } from '../../../shared/exact-json.ts';

export function asObject(json: unknown, what: string): JsonObject {
  if (!isJsonObject(json)) throw new Error(`${what} is not an object`);
  return json;
}

/** Go writes an empty list as null, or leaves it out. */
export function asList(json: unknown, what: string): readonly unknown[] {
  if (json === undefined || json === null) return [];
  if (!Array.isArray(json)) throw new Error(`${what} is not a list`);
  return json;
}

export function asText(json: unknown, what: string): string {
  if (typeof json !== 'string') throw new Error(`${what} is not a string`);
  return json;
}

export function asCount(json: unknown, what: string): number {
  if (typeof json !== 'number' || !Number.isSafeInteger(json) || json < 0) {
    throw new Error(`${what} is not a whole number`);
  }
  return json;
}

export function asFlag(json: unknown, what: string): boolean {
  if (typeof (json ?? false) !== 'boolean') throw new Error(`${what} is neither true nor false`);
  return json === true;
}

export function asOneOf<const Word extends string>(json: unknown, words: readonly Word[], what: string): Word {
  const word = words.find((candidate) => candidate === json);
  if (word === undefined) throw new Error(`${what} is not one of ${words.join(', ')}`);
  return word;
}

export function nonEmpty(fields: JsonObject): JsonObject | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** Keys of `StateFile.unknownFields`. */
export const PLACES = {
  file: 'file',
  output: (name: string): string => `output ${name}`,
  resource: (address: string): string => `resource ${address}`,
  check: (address: string): string => `check ${address}`,
  checkInstance: (address: string): string => `check instance ${address}`,
} as const;
