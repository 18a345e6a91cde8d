// What the literal text of a template means: escapes, strip markers and the indentation of a heredoc.
import type { TokenCursor } from './token-cursor.ts';
import type { Token } from './tokens.ts';

const SIMPLE_ESCAPES = new Map([
  ['\\n', '\n'],
  ['\\r', '\r'],
  ['\\t', '\t'],
  ['\\"', '"'],
  ['\\\\', '\\'],
  ['$${', '${'],
  ['%%{', '%{'],
]);
const QUOTED_ESCAPE = /\$\$\{|%%\{|\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|.?)/gsu;
const SEQUENCE_ESCAPE = /\$\$\{|%%\{/g;
const WHITE_SPACE = /\p{White_Space}/u;

export function decodeQuoted(cursor: TokenCursor, token: Token): string {
  return cursor.textOf(token).replace(QUOTED_ESCAPE, (escape: string, index: number) => {
    const simple = SIMPLE_ESCAPES.get(escape);
    if (simple !== undefined) return simple;
    const code = Number.parseInt(escape.slice(2), 16);
    if (code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return String.fromCodePoint(code);
    const start = token.start + index;
    const detail = `${escape} is not an escape. The escapes are \\n, \\r, \\t, \\", \\\\, \\uXXXX and \\UXXXXXXXX.`;
    return cursor.fail('Invalid escape sequence', detail, { kind: 'text', start, end: start + escape.length });
  });
}

export function decodeUnquoted(text: string): string {
  return text.replace(SEQUENCE_ESCAPE, (escape) => escape.slice(1));
}

function leadingSpace(text: string): number {
  let length = 0;
  while (WHITE_SPACE.test(text.charAt(length))) length++;
  return length;
}

export function stripStart(text: string): string {
  return text.slice(leadingSpace(text));
}

export function stripEnd(text: string): string {
  let end = text.length;
  while (WHITE_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Removes the indentation that all lines share. Blank lines are left alone; a piece without `value` is a sequence. */
export function removeIndentation(pieces: readonly { readonly kind: string; value?: string }[]): void {
  const lineStarts = pieces.filter((_, index) => index === 0 || pieces[index - 1]?.value?.endsWith('\n'));
  const filled = lineStarts.filter(({ value }) => !(value?.endsWith('\n') && stripStart(value) === ''));
  const shared = filled.reduce((least, { value }) => Math.min(least, leadingSpace(value ?? '')), Infinity);
  for (const piece of filled) {
    if (piece.value !== undefined) piece.value = piece.value.slice(shared);
  }
}
