import type { SourceRange } from '../diagnostic.ts';

/** Replaces a range of one file. In a file that does not exist yet, the range 0 to 0 creates it. */
export interface TextEdit extends SourceRange {
  readonly text: string;
}

export type Replacement = Omit<TextEdit, 'file'>;

/** All offsets refer to `text` as given. Insertions at one offset land in the order given. */
export function applyEdits(text: string, edits: readonly Replacement[]): string {
  let result = '';
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    if (edit.start < copiedUpTo || edit.end < edit.start || edit.end > text.length) {
      throw new RangeError(`The edit of ${edit.start}-${edit.end} overlaps another or lies outside the text.`);
    }
    result += text.slice(copiedUpTo, edit.start) + edit.text;
    copiedUpTo = edit.end;
  }
  return result + text.slice(copiedUpTo);
}

/** One replacement that turns `before` into `after`, leaving their common start and end alone. */
export function replacementBetween(before: string, after: string): Replacement {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let kept = 0;
  while (kept < shorter - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
