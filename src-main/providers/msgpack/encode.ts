import { typeToJson } from '../../engine/values/json.ts';
import { NO_MARKS } from '../../engine/values/marks.ts';
import {
  compare,
  fromFloat,
  isInfinite,
  printNumber,
  toBigInt,
  toFloat,
  toSafeInteger,
  type ExactNumber,
} from '../../engine/values/number.ts';
import { describeType } from '../../engine/values/type-relations.ts';
import type { Type } from '../../engine/values/type.ts';
import type { NumberBound, Refinements, Value } from '../../engine/values/value.ts';
import { CodecError, REFINED_UNKNOWN, REFINEMENT } from './format.ts';
import { Writer } from './writer.ts';

/** Providers refuse refinements of more than this. */
const LARGEST_REFINEMENTS = 1024;
const LONGEST_PREFIX = 256;

/** As an integer or a float where that is exact, and otherwise as decimal text. */
function writeNumber(writer: Writer, number: ExactNumber): void {
  const whole = toSafeInteger(number) ?? toBigInt(number);
  if (whole !== undefined) {
    return whole >= -(2n ** 63n) && whole < 2n ** 63n ? writer.integer(whole) : writer.text(printNumber(number));
  }
  const float = toFloat(number);
  if (isInfinite(number) || compare(fromFloat(float), number) === 0) writer.float(float);
  else writer.text(printNumber(number));
}

function shortPrefix(prefix: string): string {
  return prefix.slice(0, new TextEncoder().encodeInto(prefix, new Uint8Array(LONGEST_PREFIX)).read);
}

function encodeRefinements({ notNull, prefix, lower, upper, minLength, maxLength }: Refinements): Uint8Array {
  const writer = new Writer();
  const writeBound = ({ value, inclusive }: NumberBound): void => {
    writer.array(2);
    writeNumber(writer, value);
    writer.bool(inclusive);
  };
  const facts = new Map<number, () => void>();
  if (notNull) facts.set(REFINEMENT.isNull, () => writer.bool(false));
  if (prefix) facts.set(REFINEMENT.prefix, () => writer.text(shortPrefix(prefix)));
  if (lower) facts.set(REFINEMENT.lower, () => writeBound(lower));
  if (upper) facts.set(REFINEMENT.upper, () => writeBound(upper));
  if (minLength) facts.set(REFINEMENT.minLength, () => writer.integer(minLength));
  if (maxLength !== undefined && maxLength < Infinity) facts.set(REFINEMENT.maxLength, () => writer.integer(maxLength));
  writer.map(facts.size);
  for (const [key, writeFact] of facts) {
    writer.integer(key);
    writeFact();
  }
  return writer.finish();
}

function writeUnknown(writer: Writer, refinements: Refinements | undefined): void {
  const facts = refinements && encodeRefinements(refinements);
  if (facts && facts.length > 1 && facts.length <= LARGEST_REFINEMENTS) writer.extension(REFINED_UNKNOWN, facts);
  else writer.extension(0, Uint8Array.of(0));
}

function writeElements(writer: Writer, elements: readonly Value[], typeAt: (index: number) => Type | undefined): void {
  writer.array(elements.length);
  for (const [index, element] of elements.entries()) {
    try {
      writeValue(writer, element, typeAt(index));
    } catch (thrown) {
      throw CodecError.within(thrown, { kind: 'index', index });
    }
  }
}

function writeEntries(
  writer: Writer,
  entries: ReadonlyMap<string, Value>,
  typeAt: (key: string) => Type | undefined,
): void {
  writer.map(entries.size);
  for (const [name, entry] of entries) {
    try {
      writer.text(name);
      writeValue(writer, entry, typeAt(name));
    } catch (thrown) {
      throw CodecError.within(thrown, { kind: 'attribute', name });
    }
  }
}

function writeValue(writer: Writer, value: Value, type: Type | undefined): void {
  if (!type) throw new CodecError('the type has no place for this');
  if (value.marks !== NO_MARKS) throw new CodecError('a sensitive or ephemeral value cannot be encoded with its marks');
  if (type.kind === 'dynamic' && value.type.kind !== 'dynamic') {
    writer.array(2);
    writer.binary(Buffer.from(JSON.stringify(typeToJson(value.type))));
    return writeValue(writer, value, value.type);
  }
  if (value.kind === 'null') return writer.nil();
  if (value.kind === 'unknown') return writeUnknown(writer, value.refinements);
  if (value.kind === 'string' && type.kind === 'string') return writer.text(value.value);
  if (value.kind === 'number' && type.kind === 'number') return writeNumber(writer, value.value);
  if (value.kind === 'bool' && type.kind === 'bool') return writer.bool(value.value);
  if ('elements' in value) {
    if (type.kind === 'list' || type.kind === 'set') return writeElements(writer, value.elements, () => type.element);
    if (type.kind === 'tuple' && type.elements.length === value.elements.length) {
      return writeElements(writer, value.elements, (index) => type.elements[index]);
    }
  }
  if ('entries' in value) {
    if (type.kind === 'map') return writeEntries(writer, value.entries, () => type.element);
    if (type.kind === 'object' && type.attributes.size <= value.entries.size) {
      return writeEntries(writer, value.entries, (name) => type.attributes.get(name));
    }
    if (type.kind === 'object') {
      throw new CodecError(`"${[...type.attributes.keys()].find((name) => !value.entries.has(name))}" is missing`);
    }
  }
  throw new CodecError(`expected ${describeType(type)}, but found ${describeType(value.type)}`);
}

/** Throws if the value is marked or does not have the type. */
export function encodeValue(value: Value, type: Type): Uint8Array {
  const writer = new Writer();
  writeValue(writer, value, type);
  return writer.finish();
}
