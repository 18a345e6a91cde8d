// Whole blocks, added to and taken out of files.
import { tokenize } from '../../../../shared/hcl/lexer.ts';
import { afterComments, fitCode, lineStartAt, startsLine, type Span } from '../../../../shared/hcl/lines.ts';
import type { Site } from '../declarations.ts';
import type { Draft } from '../draft.ts';

/** Appends text that is already as it should be in the file, after a blank line. */
export function appendVerbatim(draft: Draft, fileName: string, code: string): void {
  const file = draft.file(fileName);
  const lineEnd = draft.lineEndFor(file);
  const lineEndsPresent = file.text.slice(file.text.trimEnd().length).split('\n').length - 1;
  const separator = file.text.trim() === '' ? '' : lineEnd.repeat(Math.max(2 - lineEndsPresent, 0));
  const end = file.text.length;
  draft.apply([{ file: fileName, start: end, end, text: separator + code + lineEnd }]);
}

export function appendBlock(draft: Draft, fileName: string, code: string): void {
  appendVerbatim(draft, fileName, fitCode(code, '', draft.lineEndFor(draft.file(fileName))));
}

export function insertBlockAfter(draft: Draft, { file, block }: Site, code: string): void {
  const lineEnd = draft.lineEndFor(file);
  const offset = afterComments(file.text, block.range.end);
  draft.apply([{ file: file.name, start: offset, end: offset, text: lineEnd + lineEnd + fitCode(code, '', lineEnd) }]);
}

/** A top-level block with the comments directly above it and after its closing brace. */
export function spanWithComments({ file, block }: Site): Span {
  const { text, body } = file;
  const gapStart = body.blocks[body.blocks.indexOf(block) - 1]?.range.end ?? 0;
  let start = block.range.start;
  for (const token of tokenize(text.slice(gapStart, start)).toReversed()) {
    if (token.kind !== 'comment') continue;
    const adjoins = text.slice(gapStart + token.end, start).split('\n').length <= 2;
    if (!adjoins || (gapStart > 0 && lineStartAt(text, gapStart + token.start) < gapStart)) break;
    start = gapStart + token.start;
  }
  return { start: startsLine(text, start) ? start : block.range.start, end: afterComments(text, block.range.end) };
}

/** Sets the line ends of code that moves between files. Those inside a heredoc are part of its value, and stay. */
export function withLineEnds(code: string, lineEnd: string): string {
  const pieces = tokenize(code).map(({ kind, start, end }) => (kind === 'newline' ? lineEnd : code.slice(start, end)));
  return pieces.join('');
}
