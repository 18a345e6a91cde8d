// Functions that cut, join and reorder sequences.
import { elementsOf, isWhollyKnown } from '../values/inspect.ts';
import { NO_MARKS, unmark, withMarks } from '../values/marks.ts';
import { rangeOf } from '../values/refinements.ts';
import { compareText } from '../values/text.ts';
import { DYNAMIC, listType, STRING, tupleType, type Type } from '../values/type.ts';
import { unify } from '../values/unify.ts';
import { listValue, tupleValue, UNKNOWN, unknownValue, type Value } from '../values/value.ts';
import {
  anyParameter,
  define,
  integerOf,
  MARKS,
  numberParameter,
  parameter,
  stringList,
  textOf,
  type Family,
} from './define.ts';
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
import { FunctionError } from './spec.ts';
import { nonNullTexts } from './strings.ts';

function concatenatedType(sequences: readonly Value[]): Type {
  if (sequences.length === 0) throw new FunctionError('it needs at least one list');
  checkElementCount(sequences.reduce((count, sequence) => count + elementsOf(sequence).length, 0));
  const common = sequences.every(({ type }) => type.kind === 'list') && unify(sequences.map(({ type }) => type));
  if (common) return common;

  const types: (readonly Type[])[] = [];
  for (const [index, sequence] of sequences.entries()) {
    const { type } = sequence;
    if (type.kind === 'tuple') types.push(type.elements);
    else if (type.kind !== 'list') throw wrongType('a list or a tuple', sequence, index);
    else if (sequence.kind === 'unknown') return DYNAMIC;
    else types.push(elementsOf(sequence).map(() => type.element));
  }
  return tupleType(types.flat());
}

function flatten(root: Value): Value {
  const leaves: Value[] = [];
  let marks = NO_MARKS;
  let isKnown = true;
  let visited = 0;
  function visit(value: Value): void {
    if (value.kind === 'null' || !isSequence(value.type)) {
      if (value.kind === 'unknown' && value.type.kind === 'dynamic' && value.marks === NO_MARKS) isKnown = false;
      leaves.push(value);
      return;
    }
    marks |= value.marks;
    checkElementCount((visited += elementsOf(value).length));
    if (value.kind === 'unknown' || knownLength(value) === undefined) isKnown = false;
    else elementsOf(value).forEach(visit);
  }
  visit(root);
  return withMarks(isKnown ? tupleValue(leaves) : UNKNOWN, marks);
}

function sliceBound(bound: Value, length: number | undefined, argument: number): number | undefined {
  if (bound.kind === 'unknown') return undefined;
  const index = integerOf(bound, argument);
  if (index < 0) throw new FunctionError('it must not be negative', argument);
  if (index > (length ?? Infinity)) throw new FunctionError(`it is past the list's length of ${length}`, argument);
  return index;
}

function slicedType(sequence: Value, startBound: Value, endBound: Value): Type {
  const { type } = sequence;
  if (type.kind !== 'list' && type.kind !== 'tuple') throw wrongType('a list or a tuple', sequence, 0);
  const start = sliceBound(startBound, knownLength(sequence), 1);
  const end = sliceBound(endBound, knownLength(sequence), 2);
  if (start === undefined || end === undefined) return type.kind === 'list' ? type : DYNAMIC;
  if (start > end) throw new FunctionError('it must not be past the end index', 1);
  return type.kind === 'list' ? type : tupleType(type.elements.slice(start, end));
}

export const listFunctions: Family = {
  concat: define({
    parameters: [],
    variadic: anyParameter('seqs', MARKS),
    returns: concatenatedType,
    call(sequences, type) {
      const parts =
        type.kind === 'list' ? sequences.map((list, index) => convertArgument(list, type, index)) : sequences;
      const marks = parts.reduce((all, part) => all | part.marks, NO_MARKS);
      return withMarks(sequenceOfType(type, parts.flatMap(elementsOf)), marks);
    },
  }),

  flatten: define({
    parameters: [anyParameter('list', MARKS)],
    returns: DYNAMIC,
    call([list]) {
      if (!isSequence(list.type)) throw wrongType('a list, a set or a tuple', list, 0);
      return flatten(list);
    },
  }),

  slice: define({
    parameters: [anyParameter('list', MARKS), numberParameter('start_index'), numberParameter('end_index')],
    returns: ([list, start, end]) => slicedType(list, start, end),
    call: ([list, start, end], type) =>
      withMarks(sequenceOfType(type, elementsOf(list).slice(integerOf(start, 1), integerOf(end, 2))), list.marks),
  }),

  reverse: define({
    parameters: [anyParameter('list', MARKS)],
    returns([list]) {
      if (!isSequence(list.type)) throw wrongType('a list, a set or a tuple', list, 0);
      return list.type.kind === 'tuple' ? tupleType(list.type.elements.toReversed()) : listType(elementType(list.type));
    },
    call: ([list], type) => withMarks(sequenceOfType(type, elementsOf(list).toReversed()), list.marks),
  }),

  chunklist: define({
    parameters: [parameter('list', listType(DYNAMIC), MARKS), numberParameter('size', MARKS)],
    returns: ([list]) => listType(list.type),
    call([list, size]) {
      const elements = elementsOf(list);
      const chunkLength = integerOf(unmark(size), 1) || elements.length;
      if (chunkLength < 0) throw new FunctionError('it must not be negative', 1);
      const chunks: Value[] = [];
      for (let start = 0; start < elements.length; start += chunkLength) {
        chunks.push(sequenceOfType(list.type, elements.slice(start, start + chunkLength)));
      }
      return withMarks(listValue(list.type, chunks), list.marks | size.marks);
    },
  }),

  compact: define({
    parameters: [parameter('list', listType(STRING))],
    returns: listType(STRING),
    call([list], type) {
      if (!isWhollyKnown(list)) return unknownValue(type);
      const filled = elementsOf(list).filter((element) => element.kind !== 'null' && textOf(element) !== '');
      return listValue(STRING, filled);
    },
  }),

  distinct: define({
    parameters: [parameter('list', listType(DYNAMIC))],
    returns: ([list]) => list.type,
    call([list], type) {
      if (!isWhollyKnown(list)) return unknownValue(type);
      const firsts = new Map<string, Value>();
      for (const element of elementsOf(list)) {
        const key = fingerprint(element);
        if (!firsts.has(key)) firsts.set(key, element);
      }
      return sequenceOfType(type, [...firsts.values()]);
    },
  }),

  sort: define({
    parameters: [parameter('list', listType(STRING), { allowUnknown: true })],
    returns: listType(STRING),
    call([list], type) {
      if (!isWhollyKnown(list)) return unknownValue(type, rangeOf(list));
      return stringList(nonNullTexts(list, 0).sort(compareText));
    },
  }),
};
