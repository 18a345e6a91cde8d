// Whole blocks, added to and taken out of files.
import { groupBy } from '../../../../shared/collections.ts';
import type { SourceRange } from '../../../../shared/diagnostic.ts';
import { tokenize } from '../../../../shared/hcl/lexer.ts';
import { afterComments, fitCode, lineStartAt, removal, startsLine, type Span } from '../../../../shared/hcl/lines.ts';
import type { TextEdit } from '../../../../shared/hcl/text-edit.ts';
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

export function insertionAfter(draft: Draft, { file, block }: Site, code: string): TextEdit {
  const lineEnd = draft.lineEndFor(file);
  const offset = afterComments(file.text, block.range.end);
  return { file: file.name, start: offset, end: offset, text: lineEnd + lineEnd + fitCode(code, '', lineEnd) };
}

/** Neighbours go as one, so that the blank lines around them come out as they do around a single block. */
export function blockRemovals(draft: Draft, ranges: readonly SourceRange[]): TextEdit[] {
  return [...groupBy(ranges, ({ file }) => file)].flatMap(([file, inFile]) => {
    const { text } = draft.file(file);
    const runs: Span[] = [];
    for (const { start, end } of inFile.toSorted((left, right) => left.start - right.start)) {
      const adjoins = runs.length > 0 && text.slice(runs.at(-1)?.end, start).trim() === '';
      runs.push({ start: (adjoins ? runs.pop()?.start : undefined) ?? start, end });
    }
    return runs.map((run) => ({ file, ...removal(text, run, []) }));
  });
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
