// What can be said about a value before it is known. It lets `count = var.id == null ? 0 : 1` be planned.
import { isWhollyKnown } from './inspect.ts';
import { withMarks } from './marks.ts';
import { compare, sameNumber } from './number.ts';
import { conformsTo } from './type-relations.ts';
import {
  listValue,
  mapValue,
  numberValue,
  setValue,
  unknownValue,
  type NumberBound,
  type Refinements,
  type Value,
  type ValueOf,
} from './value.ts';

/** The same facts for any value: a known one is its own bounds. */
export function rangeOf(value: Value): Refinements {
  switch (value.kind) {
    case 'unknown':
      return value.refinements ?? {};
    case 'null':
      return {};
    case 'string':
      return { notNull: true, prefix: value.value };
    case 'number': {
      const bound = { value: value.value, inclusive: true };
      return { notNull: true, lower: bound, upper: bound };
    }
    case 'list':
    case 'set': {
      const { length } = value.elements;
      const mayShrink = value.kind === 'set' && !isWhollyKnown(value);
      return { notNull: true, minLength: mayShrink ? 1 : length, maxLength: length };
    }
    case 'map':
      return { notNull: true, minLength: value.entries.size, maxLength: value.entries.size };
    default:
      return { notNull: true };
  }
}

export function isNeverNull(value: Value): boolean {
  return value.kind === 'unknown' ? value.refinements?.notNull === true : value.kind !== 'null';
}

/** The one value that the refinements leave possible, if there is only one. */
function onlyCandidate(unknown: ValueOf<'unknown'>): Value | undefined {
  const { notNull, lower, upper, minLength = 0, maxLength } = unknown.refinements ?? {};
  if (!notNull) return undefined;
  if (lower?.inclusive && upper?.inclusive && sameNumber(lower.value, upper.value)) return numberValue(lower.value);
  if (minLength !== maxLength || !('element' in unknown.type)) return undefined;
  const { kind, element } = unknown.type;
  if (kind === 'map') return minLength === 0 ? mapValue(element, []) : undefined;
  if (kind === 'set' && minLength > 1) return undefined;
  const elements = Array.from({ length: minLength }, () => unknownValue(element));
  return (kind === 'list' ? listValue : setValue)(element, elements);
}

/** Adds facts to an unknown value, which may thereby become known. Any other value is returned as it is. */
export function refine(value: Value, refinements: Refinements): Value {
  if (value.kind !== 'unknown' || value.type.kind === 'dynamic') return value;
  const refined = { ...value, refinements: { ...value.refinements, ...refinements } };
  return withMarks(onlyCandidate(refined) ?? refined, value.marks);
}

export function refineNotNull(value: Value): Value {
  return refine(value, { notNull: true });
}

function isBeyond(number: ValueOf<'number'>, bound: NumberBound | undefined, direction: number): boolean {
  if (bound === undefined) return false;
  if (sameNumber(number.value, bound.value)) return !bound.inclusive;
  return compare(number.value, bound.value) === direction;
}

/** False only if the unknown can never turn out to be the known value. */
export function mayBecome(unknown: ValueOf<'unknown'>, known: Value): boolean {
  const { notNull, prefix = '', lower, upper, minLength = 0, maxLength = Infinity } = unknown.refinements ?? {};
  if (known.kind === 'null') return !notNull;
  if (!conformsTo(known.type, unknown.type)) return false;
  if (known.kind === 'string') return known.value.startsWith(prefix);
  if (known.kind === 'number') return !isBeyond(known, lower, -1) && !isBeyond(known, upper, 1);
  const lengths = rangeOf(known);
  return (lengths.maxLength ?? Infinity) >= minLength && (lengths.minLength ?? 0) <= maxLength;
}
