import { elementsOf, entriesOf, isWhollyKnown } from './inspect.ts';
import { deepMarks, withMarks } from './marks.ts';
import { sameNumber } from './number.ts';
import { mayBecome } from './refinements.ts';
import { conformsTo, hasDynamic, sameType } from './type-relations.ts';
import { BOOL } from './type.ts';
import { boolValue, unknownValue, type Value, type ValueOf } from './value.ts';

/** Undefined when it depends on something that is not known yet. */
type Verdict = boolean | undefined;

/** The first pair of children that is not plainly equal decides. */
function compareContent(left: Value, right: Value, compareChild: (left: Value, right: Value) => Verdict): Verdict {
  if (left.kind === 'number') return right.kind === 'number' && sameNumber(left.value, right.value);
  if ('value' in left) return 'value' in right && left.value === right.value;

  const [leftElements, rightElements] = [elementsOf(left), elementsOf(right)];
  if (leftElements.length !== rightElements.length) return false;
  for (const [index, element] of leftElements.entries()) {
    const verdict = compareChild(element, rightElements[index] ?? element);
    if (verdict !== true) return verdict;
  }
  const [leftEntries, rightEntries] = [entriesOf(left), entriesOf(right)];
  if (leftEntries.size !== rightEntries.size) return false;
  for (const [key, entry] of leftEntries) {
    const other = rightEntries.get(key);
    const verdict = other === undefined ? false : compareChild(entry, other);
    if (verdict !== true) return verdict;
  }
  return true;
}

function hasUntypedUnknown(value: Value): boolean {
  if (value.kind === 'unknown') return hasDynamic(value.type);
  if (isWhollyKnown(value)) return false;
  return [...elementsOf(value), ...entriesOf(value).values()].some(hasUntypedUnknown);
}

function compareWithUnknown(unknown: ValueOf<'unknown'>, other: Value): Verdict {
  return other.kind === 'unknown' || mayBecome(unknown, other) ? undefined : false;
}

function compareValues(left: Value, right: Value): Verdict {
  if (left.kind === 'unknown') return compareWithUnknown(left, right);
  if (right.kind === 'unknown') return compareWithUnknown(right, left);
  if (left.kind === 'null' || right.kind === 'null') return left.kind === right.kind;
  if (hasUntypedUnknown(left) || hasUntypedUnknown(right)) {
    return conformsTo(left.type, right.type) || conformsTo(right.type, left.type) ? undefined : false;
  }
  if (!sameType(left.type, right.type)) return false;
  if (left.kind === 'set' && !(isWhollyKnown(left) && isWhollyKnown(right))) return undefined;
  return compareContent(left, right, compareValues);
}

/** The `==` operator: nothing is converted, and all nulls are equal. The result has the marks of both sides. */
export function equals(left: Value, right: Value): Value {
  const verdict = compareValues(left, right);
  const result = verdict === undefined ? unknownValue(BOOL, { notNull: true }) : boolValue(verdict);
  return withMarks(result, deepMarks(left) | deepMarks(right));
}

function sameContent(left: Value, right: Value): boolean {
  return left === right || (left.kind === right.kind && compareContent(left, right, sameContent) === true);
}

/** Same type and content. An unknown matches any unknown, and marks are ignored. */
export function identical(left: Value, right: Value): boolean {
  return left === right || (sameContent(left, right) && sameType(left.type, right.type));
}
