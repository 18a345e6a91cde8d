// What a YAML scalar means to `yamldecode`: YAML 1.1's words for booleans, with YAML 1.2's numbers.
import { parseNumber } from '../values/number.ts';
import { quoteText } from '../values/text.ts';
import { FALSE, NULL, numberValue, stringValue, TRUE, type Value } from '../values/value.ts';
import { isBase64 } from './base64.ts';
import { FunctionError } from './spec.ts';
import { matchTime, printTime } from './time.ts';

export const STANDARD_TAG_PREFIX = 'tag:yaml.org,2002:';

const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const OCTAL_OR_HEX = /^(0o[0-7]+|0x[0-9a-fA-F]+)$/;
const PREFIXED_INTEGER = /^([-+]?)(0b[01]+|0o[0-7]+|0x[0-9a-f]+)$/i;
const TIMESTAMP_LAYOUTS = [
  /^(\d{4})-(\d\d?)-(\d\d?)[Tt](\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/,
  /^(\d{4})-(\d\d?)-(\d\d?)(?: +(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?)?$/,
];
/** Quotes make a string of text that starts like a keyword or a number, whatever its tag says. */
const MAY_BE_TYPED = /^([-+.\dyYnNtTfFoO~]|$)/;

function spelledAs(words: string, value: Value): [string, Value][] {
  return words.split(' ').map((word) => [word, value]);
}

const KEYWORDS = new Map([
  ...spelledAs('y Y yes Yes YES true True TRUE on On ON', TRUE),
  ...spelledAs('n N no No NO false False FALSE off Off OFF', FALSE),
  ...spelledAs(' ~ null Null NULL', NULL),
  ...spelledAs('.inf .Inf .INF +.inf +.Inf +.INF', numberValue(Infinity)),
  ...spelledAs('-.inf -.Inf -.INF', numberValue(-Infinity)),
]);

function readNumber(written: string): Value | undefined {
  const text = written.replaceAll('_', '');
  const decimal = parseNumber(text);
  if (decimal !== undefined) return numberValue(decimal);
  const [, sign, digits] = PREFIXED_INTEGER.exec(text) ?? [];
  if (digits === undefined || BigInt(digits) >= 2n ** 64n) return undefined;
  return numberValue(sign === '-' ? -BigInt(digits) : BigInt(digits));
}

function readTimestamp(text: string): Value | undefined {
  const time = TIMESTAMP_LAYOUTS.map((layout) => matchTime(text, layout)).find(Boolean);
  return time && stringValue(printTime(time));
}

/** Undefined when the text is not what the tag, or its own look, says it is. */
function readScalar(text: string, tag: string, isQuoted: boolean): Value | undefined {
  if (tag === 'str') return stringValue(text);
  if (tag === 'binary') return isBase64(text) ? stringValue(text) : undefined;
  if (isQuoted && MAY_BE_TYPED.test(text)) return stringValue(text);
  const keyword = KEYWORDS.get(text);
  if (keyword !== undefined) return keyword;
  if (DECIMAL.test(text) || OCTAL_OR_HEX.test(text) || tag === 'int' || tag === 'float') return readNumber(text);
  if (tag === 'null') return NULL;
  if (tag === 'timestamp') return readTimestamp(text);
  if (tag === 'bool' || /^\.(nan|NaN|NAN)$/.test(text)) return undefined;
  return readTimestamp(text) ?? stringValue(text);
}

const TAGS = ['str', 'binary', 'bool', 'int', 'float', 'null', 'timestamp'];

export function scalarValue(text: string, fullTag: string | undefined, isQuoted: boolean): Value {
  const tag = fullTag === undefined ? '' : TAGS.find((name) => fullTag === STANDARD_TAG_PREFIX + name);
  if (tag === undefined) throw new FunctionError(`the tag ${fullTag} is not supported`, 0);
  const value = readScalar(text, tag, isQuoted);
  if (value !== undefined) return value;
  throw new FunctionError(`${quoteText(text)} cannot be read as ${tag === '' ? 'a number' : `!!${tag}`}`, 0);
}
