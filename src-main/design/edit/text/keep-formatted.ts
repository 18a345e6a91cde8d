import { afterComments, lineStartAt } from '../../../../shared/hcl/lines.ts';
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
  for (const block of body.blocks) {
    const range = { start: lineStartAt(text, block.range.start), end: afterComments(text, block.range.end) };
    const inside: Replacement[] = [];
    for (let edit = inOrder[next]; edit && edit.start < block.range.end; edit = inOrder[++next]) {
      (edit.start > block.range.start && edit.end <= block.range.end ? inside : merged).push(edit);
    }
    if (inside.length === 0) continue;
    const before = text.slice(range.start, range.end);
    const shifted = inside.map((edit) => ({ ...edit, start: edit.start - range.start, end: edit.end - range.start }));
    const after = applyEdits(before, shifted);
    const wasFormatted = respace(`${before}\n`) === `${before}\n`;
    merged.push({
      start: range.start,
      end: range.end,
      text: wasFormatted ? respace(`${after}\n`).slice(0, -1) : after,
    });
  }
  return applyEdits(text, [...merged, ...inOrder.slice(next)]);
}
