// Strings as the language treats them: normalised, ordered by code point, and quoted in one way.

const MAY_COMPOSE = /[^\u0020-\u02ff\t\n\r]/;

/** Half a surrogate pair cannot be written as UTF-8, so it becomes the replacement character at once. */
export function normalizeText(text: string): string {
  return MAY_COMPOSE.test(text) ? text.replace(/\p{Surrogate}/gu, '\ufffd').normalize('NFC') : text;
}

/** Surrogates stand for code points above every other unit, though some units are numbered higher. */
function rankOfUnit(unit: number): number {
  return unit >= 0xd800 && unit <= 0xdfff ? unit + 0x10000 : unit;
}

/** The order of UTF-8 bytes, which differs from JavaScript's `<` for emoji. */
export function compareText(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  for (let index = 0; index < shared; index++) {
    const [first, second] = [left.charCodeAt(index), right.charCodeAt(index)];
    if (first !== second) return rankOfUnit(first) - rankOfUnit(second);
  }
  return left.length - right.length;
}

const NEEDS_ESCAPE = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const SHORT_ESCAPES = new Map([
  ['"', '\\"'],
  ['\\', '\\\\'],
  ['\x07', '\\a'],
  ['\b', '\\b'],
  ['\f', '\\f'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
  ['\v', '\\v'],
]);

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code < 0x80 ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return SHORT_ESCAPES.get(character) ?? `\\${letter}${code.toString(16).padStart(width, '0')}`;
}

/** In double quotes, with whatever does not print escaped as Go's `%q` does. */
export function quoteText(text: string): string {
  return `"${text.replace(NEEDS_ESCAPE, escapeCharacter)}"`;
}

const MAX_PREFIX_LENGTH = 128;
const ENDS_WITH_DELIMITER = /[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/;

let graphemes: Intl.Segmenter | undefined;

/** The start of a text that holds whatever follows: its last character could still combine with an accent. */
export function stablePrefix(text: string): string {
  const start = normalizeText(text.slice(0, MAX_PREFIX_LENGTH));
  if (start === '' || ENDS_WITH_DELIMITER.test(start)) return start;
  if (/^[ -~]*$/.test(start)) return start.slice(0, -1);
  graphemes ??= new Intl.Segmenter();
  return start.slice(0, graphemes.segment(start).containing(start.length - 1)?.index);
}
