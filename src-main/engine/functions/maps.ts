import { append } from '../../../shared/collections.ts';
import { elementsOf, entriesOf, isWhollyKnown } from '../values/inspect.ts';
import { deepMarks, NO_MARKS, withMarks } from '../values/marks.ts';
import { quoteText } from '../values/text.ts';
import { sameType } from '../values/type-relations.ts';
import { DYNAMIC, listType, mapType, objectType, STRING, tupleType, type Type } from '../values/type.ts';
import { mapValue, stringValue, unknownValue, type Value } from '../values/value.ts';
import {
  ANY_STATE,
  anyParameter,
  define,
  MARKS,
  parameter,
  stringList,
  stringParameter,
  textOf,
  type Family,
} from './define.ts';
import { convertArgument, knownLength, mappingOfType, sequenceOfType, sortedAttributes, wrongType } from './shapes.ts';
import { FunctionError } from './spec.ts';
import { nonNullTexts } from './strings.ts';

const MAPPING = 'a map or an object';

function missingKey(key: Value): FunctionError {
  return new FunctionError(`there is no key ${quoteText(textOf(key))}, and no default was given`);
}

function lookedUpType(mapping: Value, key: Value, fallback: Value | undefined): Type {
  const { type } = mapping;
  if (type.kind === 'map') {
    if (fallback !== undefined) convertArgument(fallback, type.element, 2);
    return type.element;
  }
  if (type.kind !== 'object') throw wrongType(MAPPING, mapping, 0);
  if (key.kind === 'unknown') return DYNAMIC;
  const found = type.attributes.get(textOf(key)) ?? fallback?.type;
  if (found === undefined) throw missingKey(key);
  return found;
}

function attributeTypesOf(mapping: Value): Iterable<readonly [string, Type]> {
  const { type } = mapping;
  if (type.kind === 'map') return [...entriesOf(mapping).keys()].map((key) => [key, type.element]);
  return type.kind === 'object' && mapping.kind !== 'null' ? type.attributes : [];
}

/** Maps of one type merge into a map, and anything else into an object. */
function mergedType(mappings: readonly Value[]): Type {
  for (const [index, mapping] of mappings.entries()) {
    if (mapping.type.kind === 'dynamic') return DYNAMIC;
    if (mapping.type.kind !== 'map' && mapping.type.kind !== 'object') throw wrongType(MAPPING, mapping, index);
  }
  const first = mappings[0]?.type ?? objectType([]);
  if (mappings.every(({ type }) => sameType(type, first))) return first;
  if (mappings.some(({ kind, type }) => kind === 'unknown' && type.kind === 'map')) return DYNAMIC;
  return objectType(mappings.flatMap((mapping) => [...attributeTypesOf(mapping)]));
}

function zip<Item>(keys: Value, items: readonly Item[]): [string, Item][] {
  const texts = nonNullTexts(keys, 0);
  if (texts.length !== items.length)
    throw new FunctionError(`there are ${texts.length} keys for ${items.length} values`);
  return items.map((item, index) => [texts[index] ?? '', item]);
}

export const mapFunctions: Family = {
  keys: define({
    parameters: [anyParameter('inputMap', { allowUnknown: true, allowMarks: true })],
    returns([mapping]) {
      if (mapping.type.kind === 'map') return listType(STRING);
      if (mapping.type.kind !== 'object') throw wrongType(MAPPING, mapping, 0);
      return tupleType([...mapping.type.attributes].map(() => STRING));
    },
    call([mapping], type) {
      // An object's keys are in its type, so they are known even when it is not.
      if (mapping.kind === 'unknown' && mapping.type.kind === 'map')
        return withMarks(unknownValue(type), mapping.marks);
      const entries = mapping.type.kind === 'object' ? sortedAttributes(mapping.type) : [...entriesOf(mapping)];
      return withMarks(
        sequenceOfType(
          type,
          entries.map(([key]) => stringValue(key)),
        ),
        mapping.marks,
      );
    },
  }),

  values: define({
    parameters: [anyParameter('mapping', MARKS)],
    returns([mapping]) {
      if (mapping.type.kind === 'map') return listType(mapping.type.element);
      if (mapping.type.kind !== 'object') throw wrongType(MAPPING, mapping, 0);
      return tupleType(sortedAttributes(mapping.type).map(([, type]) => type));
    },
    call: ([mapping], type) => withMarks(sequenceOfType(type, [...entriesOf(mapping).values()]), mapping.marks),
  }),

  lookup: define({
    parameters: [anyParameter('inputMap', MARKS), stringParameter('key', MARKS)],
    variadic: anyParameter('default', { ...ANY_STATE, ...MARKS }),
    returns([mapping, key, fallback, ...extra]) {
      if (extra.length > 0) throw new FunctionError('it takes two or three arguments');
      return lookedUpType(mapping, key, fallback);
    },
    mayBeNull: true,
    call([mapping, key, fallback], type) {
      const found = entriesOf(mapping).get(textOf(key)) ?? (fallback && convertArgument(fallback, type, 2));
      if (found === undefined) throw missingKey(key);
      return withMarks(found, mapping.marks | key.marks);
    },
  }),

  merge: define({
    parameters: [],
    variadic: anyParameter('maps', { allowDynamic: true, allowNull: true, allowMarks: true }),
    returns: mergedType,
    call(mappings, type) {
      const entries = new Map<string, Value>();
      let marks = NO_MARKS;
      for (const [index, mapping] of mappings.entries()) {
        if (mapping.kind === 'null') continue;
        // Types go unchecked after an untyped null, which lets `merge(null, [])` through.
        if (!('entries' in mapping) && knownLength(mapping) !== 0) throw wrongType(MAPPING, mapping, index);
        for (const [key, value] of entriesOf(mapping)) entries.set(key, value);
        marks |= mapping.marks;
      }
      if (type.kind === 'object' && type.attributes.size !== entries.size)
        throw new FunctionError('every object is null');
      return withMarks(mappingOfType(type, entries), marks);
    },
  }),

  zipmap: define({
    parameters: [parameter('keys', listType(STRING), MARKS), anyParameter('values', MARKS)],
    returns([keys, values]) {
      if (values.type.kind === 'list') return mapType(values.type.element);
      if (values.type.kind !== 'tuple') throw wrongType('a list or a tuple', values, 1);
      return isWhollyKnown(keys) ? objectType(zip(keys, values.type.elements)) : DYNAMIC;
    },
    call([keys, values], type) {
      if (!isWhollyKnown(keys)) return withMarks(unknownValue(type), keys.marks | values.marks);
      return withMarks(mappingOfType(type, zip(keys, elementsOf(values))), deepMarks(keys) | values.marks);
    },
  }),

  transpose: define({
    parameters: [parameter('values', mapType(listType(STRING)))],
    returns: mapType(listType(STRING)),
    call([lists], type) {
      if (!isWhollyKnown(lists)) return unknownValue(type);
      const owners = new Map<string, string[]>();
      for (const [key, list] of entriesOf(lists)) {
        if (list.kind === 'null') throw new FunctionError(`the list under ${quoteText(key)} is null`, 0);
        for (const text of nonNullTexts(list, 0)) append(owners, text, key);
      }
      return mapValue(
        listType(STRING),
        [...owners].map(([text, keys]) => [text, stringList(keys)]),
      );
    },
  }),
};
