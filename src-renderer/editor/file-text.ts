// The editor shows a file without its byte order mark and with plain line feeds. The file keeps both as they are.
import type { ChangeSet } from '@codemirror/state';
import { lineEndOf } from '../../shared/hcl/lines.ts';
import { applyEdits, type Replacement } from '../../shared/hcl/text-edit.ts';

const HIDDEN = /^\uFEFF|\r(?=\n)/g;

export function shownText(text: string): string {
  return text.replace(HIDDEN, '');
}

export function shownOffset(text: string, offset: number): number {
  return shownText(text.slice(0, offset)).length - (text.startsWith('\r\n', offset - 1) && offset > 0 ? 1 : 0);
}

export function fileOffset(text: string, shown: number): number {
  let offset = shown;
  for (const hidden of text.matchAll(HIDDEN)) {
    if (hidden.index >= offset && hidden[0] === '\r') break;
    offset++;
  }
  return offset;
}

export function applyTyping(text: string, changes: ChangeSet): string {
  const edits: Replacement[] = [];
  changes.iterChanges((from, to, _fromAfter, _toAfter, inserted) => {
    const typed = inserted.toString().replaceAll('\n', lineEndOf(text));
    edits.push({ start: fileOffset(text, from), end: fileOffset(text, to), text: typed });
  });
  return applyEdits(text, edits);
}
