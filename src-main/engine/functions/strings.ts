import { elementsOf, isWhollyKnown } from '../values/inspect.ts';
import { rangeOf } from '../values/refinements.ts';
import { BOOL, listType, STRING } from '../values/type.ts';
import { boolValue, stringValue, unknownValue, type Value } from '../values/value.ts';
import {
  define,
  DYNAMIC_TYPE,
  integerOf,
  numberParameter,
  parameter,
  stringList,
  stringParameter,
  textFunction,
  textOf,
  type Family,
} from './define.ts';
import { graphemesOf } from './graphemes.ts';
import { toLower, toTitle, toUpper } from './letter-case.ts';
import { checkElementCount, joinWithinLimit, MAX_ELEMENTS, checkTextLength } from './limits.ts';
import { replaceMatches } from './regex.ts';
import { FunctionError, type FunctionSpec } from './spec.ts';

const WHITE_SPACE = /\p{White_Space}/u;

function conversion(convertText: (text: string) => string): FunctionSpec {
  return define({
    parameters: [stringParameter('str', DYNAMIC_TYPE)],
    returns: STRING,
    call: ([text]) => stringValue(convertText(textOf(text))),
  });
}

function trimWhere(text: string, isCut: (character: string) => boolean): string {
  const characters = [...text];
  const isKept = (character: string): boolean => !isCut(character);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join('');
}

function chomp(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return text.slice(0, end);
}

function replace(text: string, search: string, replacement: string): string {
  if (search.length > 1 && search.startsWith('/') && search.endsWith('/')) {
    return replaceMatches(text, search.slice(1, -1), replacement);
  }
  return joinWithinLimit(search === '' ? ['', ...text, ''] : text.split(search), replacement);
}

function split(separator: string, text: string): string[] {
  if (separator === '') checkElementCount(text.length);
  const pieces = separator === '' ? [...text] : text.split(separator, MAX_ELEMENTS + 1);
  checkElementCount(pieces.length);
  return pieces;
}

function substring(text: string, offset: number, length: number): string {
  const rest = graphemesOf(text).slice(offset);
  // Counted from the end, a length of zero also means "all the rest".
  const takesAll = length < 0 || (length === 0 && offset < 0);
  return (takesAll ? rest : rest.slice(0, length)).join('');
}

/** Undefined while the known start of an unknown string is too short to tell. */
function startsWith(text: Value, prefix: string): boolean | undefined {
  const start = rangeOf(text).prefix ?? '';
  if (start.startsWith(prefix)) return true;
  return text.kind === 'string' || Buffer.byteLength(start) >= Buffer.byteLength(prefix) ? false : undefined;
}

export function nonNullTexts(list: Value, argument: number): string[] {
  return elementsOf(list).map((element, index) => {
    if (element.kind === 'null') throw new FunctionError(`element ${index} is null, and must be a string`, argument);
    return textOf(element);
  });
}

export const stringFunctions: Family = {
  upper: conversion(toUpper),
  lower: conversion(toLower),
  strrev: conversion((text) => graphemesOf(text).reverse().join('')),
  title: textFunction(['str'], toTitle),
  chomp: textFunction(['str'], chomp),
  replace: textFunction(['str', 'substr', 'replace'], replace),
  trim: textFunction(['str', 'cutset'], (text, cutset) => trimWhere(text, (character) => cutset.includes(character))),
  trimspace: textFunction(['str'], (text) => trimWhere(text, (character) => WHITE_SPACE.test(character))),
  trimprefix: textFunction(['str', 'prefix'], (text, prefix) =>
    text.slice(text.startsWith(prefix) ? prefix.length : 0),
  ),
  trimsuffix: textFunction(['str', 'suffix'], (text, suffix) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),

  startswith: define({
    parameters: [stringParameter('str', { allowUnknown: true }), stringParameter('prefix')],
    returns: BOOL,
    call([text, prefix]) {
      const verdict = startsWith(text, textOf(prefix));
      return verdict === undefined ? unknownValue(BOOL) : boolValue(verdict);
    },
  }),

  endswith: define({
    parameters: [stringParameter('str'), stringParameter('suffix')],
    returns: BOOL,
    call: ([text, suffix]) => boolValue(textOf(text).endsWith(textOf(suffix))),
  }),

  strcontains: define({
    parameters: [stringParameter('str'), stringParameter('substr')],
    returns: BOOL,
    mayBeNull: true,
    call: ([text, part]) => boolValue(textOf(text).includes(textOf(part))),
  }),

  substr: define({
    parameters: [
      stringParameter('str', DYNAMIC_TYPE),
      numberParameter('offset', DYNAMIC_TYPE),
      numberParameter('length', DYNAMIC_TYPE),
    ],
    returns: STRING,
    call: ([text, offset, length]) => stringValue(substring(textOf(text), integerOf(offset, 1), integerOf(length, 2))),
  }),

  indent: define({
    parameters: [numberParameter('spaces'), stringParameter('str')],
    returns: STRING,
    call([spaces, text]) {
      const width = integerOf(spaces, 0);
      if (width < 0) throw new FunctionError('it must not be negative', 0);
      checkTextLength(width);
      return stringValue(joinWithinLimit(textOf(text).split('\n'), `\n${' '.repeat(width)}`));
    },
  }),

  split: define({
    parameters: [stringParameter('separator'), stringParameter('str')],
    returns: listType(STRING),
    call: ([separator, text]) => stringList(split(textOf(separator), textOf(text))),
  }),

  join: define({
    parameters: [stringParameter('separator')],
    variadic: parameter('lists', listType(STRING)),
    returns: STRING,
    call([separator, ...lists]) {
      if (lists.length === 0) throw new FunctionError('a list to join must follow the separator');
      if (!lists.every(isWhollyKnown)) return unknownValue(STRING);
      const texts = lists.flatMap((list, index) => nonNullTexts(list, index + 1));
      return stringValue(joinWithinLimit(texts, textOf(separator)));
    },
  }),
};
