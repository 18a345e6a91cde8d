// JSON whose numbers survive a round trip. A number that a double cannot hold is kept as its text, in an object
// that `JSON.stringify` writes back verbatim.

/** When it is written, a property that is undefined is left out. */
export type JsonObject = Readonly<Record<string, unknown>>;

export interface RawNumber {
  readonly rawJSON: string;
}

/** Part of the language since Node 21, but not yet of the types for our target. */
const sourceAwareJson = JSON as unknown as {
  parse(text: string, revive: (key: string, value: unknown, context: { source?: string }) => unknown): unknown;
  rawJSON(text: string): RawNumber;
  isRawJSON(data: unknown): data is RawNumber;
};

/** Reviving is several times slower than parsing, and most documents have no long number or exponent. */
const MAY_HOLD_LONG_NUMBER = /(?:^|[:,[\s])-?\d(?:[\d.]{15}|[\d.]*[eE][+-]?\d+(?:[\s,\]}]|$))/;
const SHORT_NUMBER = /^-?[\d.]{1,15}$/;

export function isJsonObject(data: unknown): data is JsonObject {
  return typeof data === 'object' && data !== null && !Array.isArray(data);
}

export function isRawNumber(data: unknown): data is RawNumber {
  return sourceAwareJson.isRawJSON(data);
}

/** The data that stands for the number written as `text`. */
export function exactJsonNumber(text: string): number | RawNumber {
  return SHORT_NUMBER.test(text) || String(Number(text)) === text ? Number(text) : sourceAwareJson.rawJSON(text);
}

export function parseExactJson(text: string): unknown {
  if (!MAY_HOLD_LONG_NUMBER.test(text)) return JSON.parse(text);
  return sourceAwareJson.parse(text, (_key, value, { source }) =>
    typeof value === 'number' && source !== undefined ? exactJsonNumber(source) : value,
  );
}

export function stringifyExactJson(data: unknown, indent?: number): string {
  return JSON.stringify(data, undefined, indent);
}
