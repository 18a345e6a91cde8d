import { elementsOf, isWhollyKnown } from '../values/inspect.ts';
import { NO_MARKS, withMarks } from '../values/marks.ts';
import { refine } from '../values/refinements.ts';
import { DYNAMIC, listType, setType, tupleType, type Type } from '../values/type.ts';
import { unify } from '../values/unify.ts';
import { tupleValue, unknownValue, type Value } from '../values/value.ts';
import { anyParameter, define, DYNAMIC_TYPE, parameter, type Family } from './define.ts';
import { checkElementCount } from './limits.ts';
import {
  convertArgument,
  elementType,
  fingerprint,
  isSequence,
  knownLength,
  sequenceOfType,
  wrongType,
} from './shapes.ts';
import { FunctionError, type Parameter } from './spec.ts';

/** Past these, OpenTofu says nothing about the length of an unknown product. */
const MAX_BOUNDED_FACTOR = 1024;
const MAX_BOUNDED_PRODUCT = 2048;

function setParameter(name: string): Parameter {
  return parameter(name, setType(DYNAMIC), DYNAMIC_TYPE);
}

function commonSetType(sets: readonly Value[]): Type {
  // An empty `[]` says nothing about the type.
  const telling = sets.filter((set) => knownLength(set) !== 0 || elementType(set.type).kind !== 'dynamic');
  const element = telling.length === 0 ? DYNAMIC : unify(telling.map((set) => elementType(set.type)));
  if (element === undefined) throw new FunctionError('the elements of the sets have no type in common');
  return setType(element);
}

/** Keeps the members of the first set that are in each of the others, or in none of them. */
function filterMembers(sets: readonly Value[], type: Type, mustBeInOthers: boolean): Value {
  const converted = sets.map((set, index) => convertArgument(set, type, index));
  if (!converted.every(isWhollyKnown)) return unknownValue(type);
  const [members = [], ...others] = converted.map(elementsOf);
  const indexes = others.map((other) => new Set(other.map(fingerprint)));
  const kept = members.filter((member) => indexes.every((index) => index.has(fingerprint(member)) === mustBeInOthers));
  return sequenceOfType(type, kept);
}

function factorElementType(factor: Value, argument: number): Type {
  if (!isSequence(factor.type)) throw wrongType('a list, a set or a tuple', factor, argument);
  if (factor.type.kind !== 'tuple' || factor.type.elements.length === 0) return elementType(factor.type);
  const element = unify(factor.type.elements);
  if (element === undefined) throw new FunctionError('its elements have no type in common', argument);
  return element;
}

function unknownProduct(factors: readonly Value[], type: Type): Value {
  let maxLength = 1;
  for (const factor of factors) {
    const bound =
      knownLength(factor) ?? (factor.kind === 'unknown' ? factor.refinements?.maxLength : undefined) ?? Infinity;
    maxLength *= bound;
    if (bound > MAX_BOUNDED_FACTOR || maxLength > MAX_BOUNDED_PRODUCT) return unknownValue(type);
  }
  return refine(unknownValue(type), { minLength: Math.min(maxLength, 1), maxLength });
}

function product(factors: readonly Value[], type: Type): Value {
  if (factors.some((factor) => factor.kind === 'unknown' || knownLength(factor) === undefined)) {
    return unknownProduct(factors, type);
  }
  const count = factors.reduce((total, factor) => total * elementsOf(factor).length, 1);
  if (count === 0) return sequenceOfType(type, []);
  checkElementCount(count);
  let rows: Value[][] = [[]];
  for (const [index, factor] of factors.entries()) {
    const choiceType = factorElementType(factor, index);
    const choices = elementsOf(factor).map((choice) => convertArgument(choice, choiceType, index));
    rows = rows.flatMap((row) => choices.map((choice) => [...row, choice]));
  }
  return sequenceOfType(type, rows.map(tupleValue));
}

export const setFunctions: Family = {
  setunion: define({
    parameters: [setParameter('first_set')],
    variadic: setParameter('other_sets'),
    returns: commonSetType,
    call: (sets, type) =>
      sequenceOfType(
        type,
        sets.flatMap((set, index) => elementsOf(convertArgument(set, type, index))),
      ),
  }),

  setintersection: define({
    parameters: [setParameter('first_set')],
    variadic: setParameter('other_sets'),
    returns: commonSetType,
    call: (sets, type) => filterMembers(sets, type, true),
  }),

  setsubtract: define({
    parameters: [setParameter('a'), setParameter('b')],
    returns: commonSetType,
    call: (sets, type) => filterMembers(sets, type, false),
  }),

  setproduct: define({
    parameters: [],
    variadic: anyParameter('sets', { allowMarks: true, allowUnknown: true }),
    returns(factors) {
      if (factors.length < 2) throw new FunctionError('it needs at least two collections');
      const row = tupleType(factors.map(factorElementType));
      return factors.some(({ type }) => type.kind === 'set') ? setType(row) : listType(row);
    },
    call: (factors, type) =>
      withMarks(
        product(factors, type),
        factors.reduce((all, { marks }) => all | marks, NO_MARKS),
      ),
  }),
};
