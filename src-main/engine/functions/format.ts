import { elementsOf, isWhollyKnown } from '../values/inspect.ts';
import { stablePrefix } from '../values/text.ts';
import { BOOL, listType, NUMBER, STRING } from '../values/type.ts';
import { listValue, stringValue, unknownValue, type Value } from '../values/value.ts';
import {
  ANY_STATE,
  anyParameter,
  bigIntegerOf,
  define,
  numberOf,
  stringParameter,
  textOf,
  type Family,
} from './define.ts';
import { formatFloat, formatInteger, isIntegerVerb, type Verb } from './format-number.ts';
import { countGraphemes, graphemesOf } from './graphemes.ts';
import { encodeJson } from './json.ts';
import { checkTextLength } from './limits.ts';
import { convertArgument, isSequence, knownLength } from './shapes.ts';
import { FunctionError } from './spec.ts';

/** `%`, flags, width, `.precision`, `[argument]` and a letter. It also matches a `%` that starts no verb. */
const VERB = /%(?:%|([-+#0 ]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;
const PLAIN_NUMBER: Verb = { letter: 'g', flags: '', width: 0, precision: undefined };

function pad(text: string, { flags, width }: Verb): string {
  if (width === 0) return text;
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(width - countGraphemes(text), 0));
  return flags.includes('-') ? text + padding : padding + text;
}

function naturalText(value: Value): string {
  if (value.kind === 'string') return value.value;
  return value.kind === 'number' ? formatFloat(value.value, PLAIN_NUMBER) : encodeJson(value);
}

function formatValue(value: Value, verb: Verb, argument: number): string {
  const { letter, flags, precision } = verb;
  if (letter === 'v') return pad(flags.includes('#') ? encodeJson(value) : naturalText(value), verb);
  if (value.kind === 'null') throw new FunctionError(`it is null, which %v can format but %${letter} cannot`, argument);
  if (letter === 't') return encodeJson(convertArgument(value, BOOL, argument));
  if (letter === 's' || letter === 'q') {
    const whole = textOf(convertArgument(value, STRING, argument));
    const text = precision ? graphemesOf(whole).slice(0, precision).join('') : whole;
    return pad(letter === 'q' ? encodeJson(stringValue(text)) : text, verb);
  }
  if (isIntegerVerb(verb)) return formatInteger(bigIntegerOf(convertArgument(value, NUMBER, argument), argument), verb);
  if ('eEfgG'.includes(letter)) return formatFloat(numberOf(convertArgument(value, NUMBER, argument)), verb);
  throw new FunctionError(`there is no verb %${letter}`, 0);
}

function format(template: string, values: readonly Value[]): string {
  let result = '';
  let copiedUpTo = 0;
  let position = 0;
  let highestPosition = 0;
  for (const match of template.matchAll(VERB)) {
    const [written, flags = '', width = '0', precision, index, letter] = match;
    result += template.slice(copiedUpTo, match.index);
    copiedUpTo = match.index + written.length;
    if (written === '%')
      throw new FunctionError(`the % at offset ${match.index} starts no verb; write %% for itself`, 0);
    if (letter === undefined) {
      result += '%';
      continue;
    }
    position = index === undefined ? position + 1 : Number(index);
    highestPosition = Math.max(highestPosition, position);
    const value = values[position - 1];
    if (value === undefined) {
      throw new FunctionError(`${written} needs value number ${position}, and ${values.length} were given`);
    }
    const verb = {
      letter,
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
    };
    checkTextLength(result.length + verb.width + (verb.precision ?? 0));
    result += formatValue(value, verb, position);
  }
  if (highestPosition < values.length) throw new FunctionError('no verb in the format uses it', highestPosition + 1);
  return result + template.slice(copiedUpTo);
}

function isRepeated(value: Value): boolean {
  return isSequence(value.type) && value.kind !== 'null';
}

/** How many strings `formatlist` makes, or undefined while that is not known. */
function countRows(values: readonly Value[]): number | undefined {
  let rows: number | undefined;
  let isKnown = true;
  for (const [index, value] of values.entries()) {
    if (value.kind === 'unknown' && (isRepeated(value) || value.type.kind === 'dynamic')) isKnown = false;
    if (!isRepeated(value)) continue;
    const length = knownLength(value);
    rows ??= length;
    if (length === undefined) isKnown = false;
    else if (length !== rows) {
      throw new FunctionError(`it has ${length} elements, and a list before it has ${rows}`, index + 1);
    }
  }
  return isKnown ? (rows ?? 1) : undefined;
}

const signature = { parameters: [stringParameter('format')], variadic: anyParameter('args', ANY_STATE) } as const;

export const formatFunctions: Family = {
  format: define({
    ...signature,
    returns: STRING,
    call([template, ...values]) {
      const text = textOf(template);
      if (values.every(isWhollyKnown)) return stringValue(format(text, values));
      const prefix = stablePrefix(text.slice(0, Math.max(text.indexOf('%'), 0)));
      return unknownValue(STRING, prefix === '' ? undefined : { prefix });
    },
  }),

  formatlist: define({
    ...signature,
    returns: listType(STRING),
    call([template, ...values], type) {
      const length = countRows(values);
      if (length === undefined) return unknownValue(type);
      let totalLength = 0;
      const rows = Array.from({ length }, (_, row) => {
        const cells = values.map((value) => elementsOf(value)[row] ?? value);
        if (!cells.every(isWhollyKnown)) return unknownValue(STRING, { notNull: true });
        const text = format(textOf(template), cells);
        checkTextLength((totalLength += text.length));
        return stringValue(text);
      });
      return listValue(STRING, rows);
    },
  }),
};
