import { elementTypeOf } from '../../engine/values/inspect.ts';
import { typeFromJson } from '../../engine/values/json.ts';
import { fromFloat, parseNumber } from '../../engine/values/number.ts';
import { refine } from '../../engine/values/refinements.ts';
import { describeType, hasDynamic } from '../../engine/values/type-relations.ts';
import { BOOL, NUMBER, STRING, type Type } from '../../engine/values/type.ts';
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
  type NumberBound,
  type Refinements,
  type Value,
} from '../../engine/values/value.ts';
import { CodecError, REFINED_UNKNOWN, REFINEMENT } from './format.ts';
import { Reader, type Item } from './reader.ts';

function mismatch(type: Type, item: Item): CodecError {
  return new CodecError(`expected ${describeType(type)}, but found msgpack ${item.kind}`);
}

function numberOf(item: Item): Value & { readonly kind: 'number' } {
  if (item.kind === 'integer') return numberValue(item.value);
  if (item.kind === 'float' && !Number.isNaN(item.value)) return numberValue(fromFloat(item.value));
  const parsed = item.kind === 'text' ? parseNumber(item.value) : undefined;
  if (!parsed) throw mismatch(NUMBER, item);
  return numberValue(parsed);
}

function readBool(reader: Reader): boolean {
  const item = reader.next();
  if (item.kind !== 'bool') throw mismatch(BOOL, item);
  return item.value;
}

function readText(reader: Reader): string {
  const item = reader.next();
  if (item.kind !== 'text') throw mismatch(STRING, item);
  return item.value;
}

function readLength(reader: Reader): number {
  const item = reader.next();
  if (item.kind !== 'integer') throw mismatch(NUMBER, item);
  return Number(item.value);
}

function readBound(reader: Reader): NumberBound {
  const pair = reader.next();
  if (pair.kind !== 'array' || pair.size !== 2) throw new CodecError('a bound must be a number and a flag');
  return { value: numberOf(reader.next()).value, inclusive: readBool(reader) };
}

function readRefinedUnknown(content: Uint8Array, type: Type): Value {
  const reader = new Reader(content);
  const header = reader.next();
  if (header.kind !== 'map') throw new CodecError('the refinements of an unknown value must be a map');
  const facts: { -readonly [Name in keyof Refinements]: Refinements[Name] } = {};
  for (let left = header.size; left > 0; left--) {
    const key = readLength(reader);
    if (key === REFINEMENT.isNull) {
      if (readBool(reader)) return nullValue(type);
      facts.notNull = true;
    } else if (key === REFINEMENT.prefix) facts.prefix = readText(reader);
    else if (key === REFINEMENT.lower) facts.lower = readBound(reader);
    else if (key === REFINEMENT.upper) facts.upper = readBound(reader);
    else if (key === REFINEMENT.minLength) facts.minLength = readLength(reader);
    else if (key === REFINEMENT.maxLength) facts.maxLength = readLength(reader);
    else reader.skip();
  }
  return refine(unknownValue(type), facts);
}

function readElements(reader: Reader, size: number, typeAt: (index: number) => Type | undefined): Value[] {
  const elements: Value[] = [];
  try {
    while (elements.length < size) elements.push(readValue(reader, typeAt(elements.length)));
  } catch (thrown) {
    throw CodecError.within(thrown, { kind: 'index', index: elements.length });
  }
  return elements;
}

function readEntries(reader: Reader, size: number, typeAt: (key: string) => Type | undefined): Map<string, Value> {
  const entries = new Map<string, Value>();
  for (let left = size; left > 0; left--) {
    const name = readText(reader);
    try {
      entries.set(name, readValue(reader, typeAt(name)));
    } catch (thrown) {
      throw CodecError.within(thrown, { kind: 'attribute', name });
    }
  }
  return entries;
}

function actualElementType(declared: Type, members: Iterable<Value>): Type {
  return hasDynamic(declared) ? elementTypeOf(members, declared) : declared;
}

function readValue(reader: Reader, type: Type | undefined): Value {
  if (!type) throw new CodecError('the type has no place for this');
  const item = reader.next();
  if (item.kind === 'nil') return nullValue(type);
  if (item.kind === 'extension') {
    const isRefined = item.type === REFINED_UNKNOWN && item.content.length > 1;
    return isRefined ? readRefinedUnknown(item.content, type) : unknownValue(type);
  }
  if (type.kind === 'number') return numberOf(item);
  if (type.kind === 'string' && item.kind === 'text') return stringValue(item.value);
  if (type.kind === 'bool' && item.kind === 'bool') return boolValue(item.value);
  if (item.kind === 'array') {
    if (type.kind === 'dynamic' && item.size === 2)
      return readValue(reader, typeFromJson(JSON.parse(readText(reader))));
    if (type.kind === 'tuple' && item.size === type.elements.length) {
      return tupleValue(readElements(reader, item.size, (index) => type.elements[index]));
    }
    if (type.kind === 'list' || type.kind === 'set') {
      const elements = readElements(reader, item.size, () => type.element);
      return (type.kind === 'list' ? listValue : setValue)(actualElementType(type.element, elements), elements);
    }
  }
  if (item.kind === 'map' && type.kind === 'map') {
    const entries = readEntries(reader, item.size, () => type.element);
    return mapValue(actualElementType(type.element, entries.values()), entries);
  }
  if (item.kind === 'map' && type.kind === 'object') {
    const entries = readEntries(reader, item.size, (name) => type.attributes.get(name));
    if (entries.size === type.attributes.size) return objectValue(entries);
    throw new CodecError(`"${[...type.attributes.keys()].find((name) => !entries.has(name))}" is missing`);
  }
  throw mismatch(type, item);
}

/** Throws if the bytes are not one whole value of the type. */
export function decodeValue(bytes: Uint8Array, type: Type): Value {
  const reader = new Reader(bytes);
  const value = readValue(reader, type);
  if (!reader.atEnd) throw new CodecError('more data follows the value');
  return value;
}
