import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseExactJson, stringifyExactJson } from '../../../shared/exact-json.ts';
import { convert, describeMismatch } from '../../../src-main/engine/values/convert.ts';
import { identical } from '../../../src-main/engine/values/equality.ts';
import {
  elementsOf,
  isWhollyKnown,
  transformValue,
  unknownAsNull,
  valueAt,
} from '../../../src-main/engine/values/inspect.ts';
import {
  impliedFromJson,
  plainJson,
  typeFromJson,
  typeToJson,
  valueFromJson,
  valueToJson,
} from '../../../src-main/engine/values/json.ts';
import {
  EPHEMERAL,
  SENSITIVE,
  deepMarks,
  markPaths,
  markedPaths,
  unmarkDeep,
  withMarks,
} from '../../../src-main/engine/values/marks.ts';
import { parseNumber } from '../../../src-main/engine/values/number.ts';
import { conformsTo, sameType } from '../../../src-main/engine/values/type-relations.ts';
import {
  BOOL,
  DYNAMIC,
  NUMBER,
  STRING,
  listType,
  mapType,
  objectType,
  setType,
  tupleType,
  type Type,
} from '../../../src-main/engine/values/type.ts';
import { unify } from '../../../src-main/engine/values/unify.ts';
import {
  boolValue,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../../src-main/engine/values/value.ts';

const SEEDED = { seed: 7, numRuns: 300 };
const keys = fc.constantFrom('a', 'b', '10', '9', '__proto__', 'é', '😀', '\uff5e');

const { type: types } = fc.letrec<{ type: Type }>((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(STRING, NUMBER, BOOL),
    fc.tuple(fc.constantFrom(listType, setType, mapType), tie('type')).map(([make, element]) => make(element)),
    fc.array(tie('type'), { maxLength: 3 }).map(tupleType),
    fc.array(fc.tuple(keys, tie('type')), { maxLength: 3 }).map((attributes) => objectType(attributes)),
  ),
}));

function knownValues(type: Type): fc.Arbitrary<Value> {
  if (type.kind === 'string') return fc.string({ unit: 'binary', maxLength: 4 }).map(stringValue);
  if (type.kind === 'number')
    return fc
      .tuple(fc.bigInt(), fc.integer({ min: -30, max: 5 }))
      .map(([digits, power]) => numberValue(parseNumber(`${digits}e${power}`)!));
  if (type.kind === 'tuple') return fc.tuple(...type.elements.map(valuesOf)).map(tupleValue);
  if (type.kind === 'object')
    return fc
      .tuple(...[...type.attributes].map(([name, part]) => fc.tuple(fc.constant(name), valuesOf(part))))
      .map(objectValue);
  if (type.kind === 'map')
    return fc
      .array(fc.tuple(keys, valuesOf(type.element)), { maxLength: 3 })
      .map((entries) => mapValue(type.element, entries));
  if (!('element' in type)) return fc.boolean().map(boolValue);
  return fc
    .array(valuesOf(type.element), { maxLength: 3 })
    .map((elements) => (type.kind === 'list' ? listValue : setValue)(type.element, elements));
}

function valuesOf(type: Type): fc.Arbitrary<Value> {
  return fc.option(knownValues(type), { nil: nullValue(type), freq: 10 });
}

const values = types.chain(valuesOf);

describe('JSON', () => {
  test('keeps any value and its type, also in a dynamic place', async () => {
    await fc.assert(
      fc.property(values, (value) => {
        expect(sameType(typeFromJson(typeToJson(value.type)), value.type)).toBe(true);
        for (const type of [value.type, DYNAMIC])
          expect(identical(valueFromJson(valueToJson(value, type), type), value)).toBe(true);
      }),
      SEEDED,
    );
  });

  test('keeps numbers that a double cannot hold, and every key', () => {
    const text = '{"__proto__":[9007199254740993,0.1000000000000000000001,"12345678901234567890"],"x":1e400}';
    expect(stringifyExactJson(parseExactJson(text))).toBe(text);
    expect(plainJson(impliedFromJson(text))).toBe(text.replace('1e400', `1${'0'.repeat(400)}`));
  });

  test('escapes as Go does, and names the place of a mismatch', () => {
    expect(plainJson(stringValue('<&>\u2028'))).toBe('"\\u003c\\u0026\\u003e\\u2028"');
    expect(() => valueFromJson('{"a":[1,"x"]}', mapType(listType(NUMBER)))).toThrow(
      'at ["a"][1], a number is required',
    );
    expect(() => valueFromJson('{"b":1}', objectType([['a', NUMBER]]))).toThrow('attribute "b" is not expected');
  });

  test('refuses what must not or cannot be stored', () => {
    expect(() => plainJson(tupleValue([withMarks(stringValue('token'), EPHEMERAL)]))).toThrow('ephemeral');
    expect(() => plainJson(unknownValue(STRING))).toThrow('not known');
    expect(() => impliedFromJson('['.repeat(100_000) + ']'.repeat(100_000))).toThrow('levels deep');
  });
});

describe('sets and maps', () => {
  test('a set does not depend on the order or the repeats of its members', async () => {
    const members = types.chain((type) => fc.tuple(fc.constant(type), fc.array(valuesOf(type), { maxLength: 5 })));
    await fc.assert(
      fc.property(members, ([type, elements]) => {
        const [once, twice] = [setValue(type, elements), setValue(type, [...elements, ...elements.toReversed()])];
        expect(identical(once, twice)).toBe(true);
        expect(elements.every((element) => once.elements.some((member) => identical(member, element)))).toBe(true);
      }),
      SEEDED,
    );
  });

  test('keys are normalised, and sorted by code point', () => {
    const map = mapValue(
      BOOL,
      ['😀', '\uff5e', 'e\u0301', 'é', '9', '10'].map((key) => [key, boolValue(true)]),
    );
    expect([...map.entries.keys()]).toEqual(['10', '9', 'é', '\uff5e', '😀']);
  });

  test('unknown members are all kept, before null, and marks move to the set', () => {
    const set = setValue(STRING, [
      nullValue(STRING),
      unknownValue(STRING),
      withMarks(stringValue('b'), SENSITIVE),
      unknownValue(STRING),
    ]);
    expect(set.elements.map(({ kind, marks }) => [kind, marks])).toEqual([
      ['string', 0],
      ['unknown', 0],
      ['unknown', 0],
      ['null', 0],
    ]);
    expect(set.marks).toBe(SENSITIVE);
    expect(elementsOf(unknownAsNull(set)).map(({ kind }) => kind)).toEqual(['string', 'null']);
    expect([isWhollyKnown(set), isWhollyKnown(unknownAsNull(set))]).toEqual([false, true]);
  });
});

test('marks can be taken off and put back by their paths', async () => {
  await fc.assert(
    fc.property(values, (value) => {
      const marked = transformValue(value, (part) => (part.kind === 'string' ? withMarks(part, SENSITIVE) : part));
      const paths = markedPaths(marked, SENSITIVE);
      expect(deepMarks(unmarkDeep(marked))).toBe(0);
      expect(markPaths(unmarkDeep(marked), paths, SENSITIVE)).toEqual(marked);
      for (const path of paths) expect(valueAt(marked, path)?.marks).toBe(SENSITIVE);
      expect(unmarkDeep(value)).toBe(value);
      expect(transformValue(value, (part) => part)).toBe(value);
    }),
    SEEDED,
  );
});

describe('conversion', () => {
  test('gives a value of the wanted type, and changes nothing a second time', async () => {
    let conversions = 0;
    await fc.assert(
      fc.property(values, values, (value, other) => {
        const type = unify([value.type, other.type]) ?? other.type;
        const result = convert(value, type);
        if ('problem' in result) return;
        conversions++;
        expect(conformsTo(result.value.type, type)).toBe(true);
        expect(convert(result.value, type)).toEqual(result);
      }),
      { ...SEEDED, numRuns: 2000 },
    );
    expect(conversions).toBeGreaterThan(200);
  });

  test.each([
    [
      '[{"port":"x"}]',
      listType(objectType([['port', NUMBER]])),
      'at [0].port, a number is required, and this string is not one',
    ],
    ['{"prot":1}', objectType([['port', NUMBER]]), 'attribute "port" is required (is "prot" misspelt?)'],
    ['[1,[]]', setType(DYNAMIC), 'all elements must have the same type'],
  ])('says why %s does not fit', (json, type, expected) => {
    const result = convert(impliedFromJson(json), type);
    expect('problem' in result && describeMismatch(result)).toBe(expected);
  });
});
