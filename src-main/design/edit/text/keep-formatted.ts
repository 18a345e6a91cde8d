import { lineStartAt } from '../../../../shared/hcl/lines.ts';
import { respace } from '../../../../shared/hcl/respace.ts';
import { applyEdits, type Replacement } from '../../../../shared/hcl/text-edit.ts';
import type { SourceFile } from '../../../../shared/hcl/tree.ts';

/**
 * Applies edits, and realigns each top-level block that they touch if it was in `fmt` style before. Any other block
 * keeps every byte outside the edits.
 */
export function applyKeepingFormat({ text, body }: SourceFile, edits: readonly Replacement[]): string {
  const merged: Replacement[] = [];
  const inOrder = edits.toSorted((left, right) => left.start - right.start || left.end - right.end);
  let next = 0;
  for (const { range } of body.blocks) {
    const inside: Replacement[] = [];
    for (let edit = inOrder[next]; edit && edit.start < range.end; edit = inOrder[++next]) {
      (edit.start > range.start && edit.end <= range.end ? inside : merged).push(edit);
    }
    if (inside.length === 0) continue;
    const before = text.slice(range.start, range.end);
    const shifted = inside.map((edit) => ({ ...edit, start: edit.start - range.start, end: edit.end - range.start }));
    const after = applyEdits(before, shifted);
    const wasFormatted = lineStartAt(text, range.start) === range.start && respace(before) === before;
    merged.push({ start: range.start, end: range.end, text: wasFormatted ? respace(after) : after });
  }
  return applyEdits(text, [...merged, ...inOrder.slice(next)]);
}

/** Comments after neighbouring blocks line up too, which only a look at the whole file shows. */
export function stillFormatted(before: string, after: string): string {
  const mark = before.startsWith('\uFEFF') ? '\uFEFF' : '';
  return before.trim() !== '' && mark + respace(before) === before ? mark + respace(after) : after;
}
