// Lines, indentation and comments around a place in a file, so that new text fits in with what is there.
import { tokenize } from './lexer.ts';
import type { Replacement } from './text-edit.ts';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export const INDENT = '  ';
const SPACES_AND_COMMENTS = /(?:[ \t]+|\/\*[^]*?\*\/|(?:#|\/\/)[^\n]*?(?=\r?\n|$))*/y;

/** The line end that a text uses: that of its first line. */
export function lineEndOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function lineStartAt(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith('\uFEFF') ? 1 : start;
}

export function nextLineStart(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  return feed < 0 ? text.length : feed + 1;
}

export function indentationAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? '';
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStartAt(text, offset), offset).trim() === '';
}

export function endsLine(text: string, offset: number): boolean {
  return text.slice(offset, nextLineStart(text, offset)).trim() === '';
}

/** Past the spaces and comments that follow `offset` on its line. */
export function afterComments(text: string, offset: number): number {
  SPACES_AND_COMMENTS.lastIndex = offset;
  return SPACES_AND_COMMENTS.test(text) ? SPACES_AND_COMMENTS.lastIndex : offset;
}

export function commentsIn(code: string): string[] {
  return tokenize(code).flatMap(({ kind, start, end }) => (kind === 'comment' ? [code.slice(start, end)] : []));
}

/** A heredoc's marker and a line comment allow nothing after them on their line. */
export function needsLineEnd(code: string): boolean {
  const last = tokenize(`${code}\n`).at(-3);
  return last?.kind === 'close-heredoc' || (last?.kind === 'comment' && !code.startsWith('/*', last.start));
}

/** Indents every line of `code` but the first, and sets its line ends. The text of a heredoc is not indented. */
export function fitCode(code: string, indentation: string, lineEnd: string): string {
  const source = `${code}\n`;
  const tokens = tokenize(source).slice(0, -2);
  const pieces = tokens.map(({ kind, start, end }, index) => {
    const opensLine = kind === 'newline' && tokens[index + 1]?.kind !== 'newline';
    return source.slice(start, end) + (opensLine ? indentation : '');
  });
  return pieces.join('').replace(/\r?\n/g, lineEnd);
}

/** Takes whole lines out, with the blank line that would be left doubled or at the edge of a block. */
function lineRemoval(text: string, span: Span): Replacement {
  let start = lineStartAt(text, span.start);
  let end = nextLineStart(text, span.end);
  const previousStart = lineStartAt(text, Math.max(start - 1, 0));
  const previous = text.slice(previousStart, start);
  const following = text.slice(end, nextLineStart(text, end));
  const isFirst = !previous.endsWith('\n') || /[{[]\s*$/.test(previous);
  const afterBlank = !isFirst && previous.trim() === '';
  if (following !== '' && following.trim() === '' && (isFirst || afterBlank)) end += following.length;
  else if (afterBlank && /^\s*([}\]]|$)/.test(following)) start = previousStart;
  return { start, end, text: '' };
}

/** Removes a span, and its lines if it is alone on them. `comments` are left in its place. */
export function removal(text: string, span: Span, comments: readonly string[]): Replacement {
  const { start, end } = span;
  const aloneAtEnd = endsLine(text, end);
  if (comments.length === 0 && aloneAtEnd && startsLine(text, start)) return lineRemoval(text, span);
  const lineBreak = lineEndOf(text) + indentationAt(text, start);
  const kept = comments.join(lineBreak) + (comments.length > 0 && !aloneAtEnd ? lineBreak : '');
  const spaces = /^[ \t]*/.exec(text.slice(end, nextLineStart(text, end)))?.[0] ?? '';
  if (comments.length === 0 && aloneAtEnd) return { start: text.slice(0, start).trimEnd().length, end, text: '' };
  const keepsSpace = comments.length === 0 && !/[\s[({]/.test(text[start - 1] ?? ' ');
  return { start, end: keepsSpace ? end : end + spaces.length, text: kept };
}
