// Questions about collections that several families ask.
import { convert, describeMismatch } from '../values/convert.ts';
import { elementTypeOf, isWhollyKnown } from '../values/inspect.ts';
import { printNumber, sign } from '../values/number.ts';
import { compareText } from '../values/text.ts';
import { describeType } from '../values/type-relations.ts';
import { DYNAMIC, type Type, type TypeOf } from '../values/type.ts';
import { listValue, mapValue, objectValue, setValue, tupleValue, type Value } from '../values/value.ts';
import { FunctionError } from './spec.ts';

export function isSequence(type: Type): boolean {
  return type.kind === 'list' || type.kind === 'tuple' || type.kind === 'set';
}

export function elementType(type: Type): Type {
  return 'element' in type ? type.element : DYNAMIC;
}

export function sortedAttributes(type: TypeOf<'object'>): [string, Type][] {
  return [...type.attributes].sort(([left], [right]) => compareText(left, right));
}

/** Undefined while it can still change: unknown members of a set may turn out to be equal. */
export function knownLength(value: Value): number | undefined {
  if (value.type.kind === 'tuple') return value.type.elements.length;
  if (value.type.kind === 'object') return value.type.attributes.size;
  if (value.kind === 'map') return value.entries.size;
  if (value.kind === 'set' && value.elements.length > 1 && !isWhollyKnown(value)) return undefined;
  return 'elements' in value ? value.elements.length : undefined;
}

/** A list or a set if the type is one, and otherwise a tuple. */
export function sequenceOfType(type: Type, elements: readonly Value[]): Value {
  if (type.kind !== 'list' && type.kind !== 'set') return tupleValue(elements);
  return (type.kind === 'list' ? listValue : setValue)(elementTypeOf(elements, type.element), elements);
}

/** A map if the type is one, and otherwise an object. */
export function mappingOfType(type: Type, entries: Iterable<readonly [string, Value]>): Value {
  return type.kind === 'map' ? mapValue(type.element, entries) : objectValue(entries);
}

export function wrongType(expected: string, value: Value, argument: number): FunctionError {
  return new FunctionError(`it must be ${expected}, and its type is ${describeType(value.type)}`, argument);
}

export function convertArgument(value: Value, type: Type, argument: number): Value {
  const converted = convert(value, type);
  if ('value' in converted) return converted.value;
  throw new FunctionError(describeMismatch(converted), argument);
}

/** Equal for wholly known values of one type exactly when they are equal, so that searches take linear time. */
export function fingerprint(value: Value): string {
  if (value.kind === 'number') return sign(value.value) === 0 ? '0' : printNumber(value.value);
  if ('value' in value) return JSON.stringify(value.value);
  if ('elements' in value) return `[${value.elements.map(fingerprint).join()}]`;
  if (!('entries' in value)) return value.kind;
  return `{${[...value.entries].map(([key, entry]) => JSON.stringify(key) + fingerprint(entry)).join()}}`;
}
