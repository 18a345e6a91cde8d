import { decode, encode, ExtData } from '@msgpack/msgpack';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { identical } from '../../src-main/engine/values/equality.ts';
import { impliedFromJson, plainJson } from '../../src-main/engine/values/json.ts';
import { SENSITIVE, withMarks } from '../../src-main/engine/values/marks.ts';
import { parseNumber } from '../../src-main/engine/values/number.ts';
import { DYNAMIC, listType, mapType, NUMBER, objectType, setType, STRING } from '../../src-main/engine/values/type.ts';
import {
  listValue,
  mapValue,
  NULL,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  UNKNOWN,
  unknownValue,
} from '../../src-main/engine/values/value.ts';
import { decodeValue, encodeValue } from '../../src-main/providers/msgpack.ts';

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
const number = (text: string) => numberValue(parseNumber(text)!);

test('any value survives a dynamic slot', async () => {
  const property = fc.property(fc.jsonValue({ stringUnit: 'grapheme' }), (data) => {
    const value = impliedFromJson(JSON.stringify(data));
    expect(identical(decodeValue(encodeValue(value, DYNAMIC), DYNAMIC), value)).toBe(true);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test.each([0, 15, 16, 31, 32, 255, 256, 65_535, 65_536])('size %i agrees with another implementation', (size) => {
  const keys = Array.from({ length: size }, (_, index) => `k${index}`);
  const data = {
    text: 'x'.repeat(size),
    list: keys.map((_, index) => index * 40_000 - 200),
    map: Object.fromEntries(keys.map((key) => [key, key])),
  };
  const type = objectType(Object.entries({ text: STRING, list: listType(NUMBER), map: mapType(STRING) }));
  const value = decodeValue(encode(data), type);
  expect(JSON.parse(plainJson(value))).toEqual(data);
  expect(decode(encodeValue(value, type))).toEqual(data);
});

test.each([
  ['9007199254740993', 9007199254740993n],
  ['-9223372036854775808', -9223372036854775808n],
  ['9223372036854775808', '9223372036854775808'],
  ['0.5', 0.5],
  ['0.1', '0.1'],
  ['1e30', '1000000000000000000000000000000'],
])('the number %s is sent exactly', (text, expected) => {
  const bytes = encodeValue(number(text), NUMBER);
  expect(decode(bytes, { useBigInt64: true })).toBe(expected);
  expect(identical(decodeValue(bytes, NUMBER), number(text))).toBe(true);
});

test('null and unknown carry their type only where the slot has none', () => {
  expect(hex(encodeValue(NULL, DYNAMIC))).toBe('c0');
  expect(hex(encodeValue(UNKNOWN, DYNAMIC))).toBe('d40000');
  expect(hex(encodeValue(unknownValue(STRING), STRING))).toBe('d40000');
  for (const value of [nullValue(STRING), unknownValue(listType(NUMBER))]) {
    expect(decodeValue(encodeValue(value, DYNAMIC), DYNAMIC)).toEqual(value);
  }
});

test('refinements are kept', () => {
  expect(hex(encodeValue(unknownValue(STRING, { notNull: true, prefix: 'a' }), STRING))).toBe('c7060c8201c202a161');
  const bound = (value: number, inclusive: boolean) => ({ value: numberValue(value).value, inclusive });
  for (const value of [
    unknownValue(NUMBER, { lower: bound(1, true), upper: bound(9, false) }),
    unknownValue(listType(STRING), { notNull: true, minLength: 1, maxLength: 300 }),
  ]) {
    expect(decodeValue(encodeValue(value, value.type), value.type)).toMatchObject(value);
  }
});

test('a long prefix is cut between characters, and unfamiliar facts and extensions are tolerated', () => {
  const long = decodeValue(encodeValue(unknownValue(STRING, { prefix: '€'.repeat(500) }), STRING), STRING);
  expect(long).toMatchObject({ refinements: { prefix: '€'.repeat(85) } });
  const withNewFact = new ExtData(12, Buffer.from('8263920102' + '01c2', 'hex'));
  expect(decodeValue(encode(withNewFact), STRING)).toMatchObject({ kind: 'unknown', refinements: { notNull: true } });
  expect(decodeValue(encode(new ExtData(99, Buffer.from('abc'))), STRING)).toEqual(unknownValue(STRING));
});

test('awkward keys and text stay as they are, and sets lose repeats', () => {
  const value = mapValue(STRING, [['__proto__', stringValue('\uFEFFbom')]]);
  expect(decodeValue(encodeValue(value, value.type), value.type)).toEqual(value);
  expect(plainJson(decodeValue(encode(['b', 'a', 'b']), setType(STRING)))).toBe('["a","b"]');
});

test('what does not fit is refused with its path and without its content', () => {
  const type = objectType([['ports', listType(NUMBER)]]);
  const wrong = objectValue([['ports', listValue(STRING, [stringValue('secret')])]]);
  expect(() => encodeValue(wrong, type)).toThrow(/^ports\[0\]: expected number, but found string$/);
  expect(() => encodeValue(objectValue([]), type)).toThrow('"ports" is missing');
  expect(() => encodeValue(withMarks(stringValue('x'), SENSITIVE), STRING)).toThrow('marks');
  expect(() => decodeValue(encode({ ports: [1, 'secret'] }), type)).toThrow(
    /^ports\[1\]: expected number, but found msgpack text$/,
  );
  expect(() => decodeValue(encode({ ports: [], more: 1 }), type)).toThrow('more: the type has no place');
  expect(() => decodeValue(encode({ ports: [1, 2] }).subarray(0, -1), type)).toThrow('ends too early');
  expect(() => decodeValue(Buffer.from('ddffffffff', 'hex'), listType(NUMBER))).toThrow('ends too early');
});
