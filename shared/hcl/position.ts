/** As OpenTofu counts: lines and columns from 1, columns in grapheme clusters, and UTF-8 bytes from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly byte: number;
}

const PRINTABLE_ASCII = /^[\t\n -~]*$/;
const NON_ASCII_UNIT = /[\u0080-\uffff]/g;

function extraBytes(unit: string): number {
  const code = unit.charCodeAt(0);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return code < 0x800 || isSurrogate ? 1 : 2;
}

let segmenter: Intl.Segmenter | undefined;

/** The number of grapheme clusters. */
export function widthOf(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  segmenter ??= new Intl.Segmenter();
  return [...segmenter.segment(text)].length;
}

export function positionAt(text: string, offset: number): Position {
  const before = text.slice(0, offset);
  let line = 1;
  for (let feed = before.indexOf('\n'); feed >= 0; feed = before.indexOf('\n', feed + 1)) line++;
  const lineText = before.slice(before.lastIndexOf('\n') + 1).replace(/^\uFEFF/, '');
  const byte = (before.match(NON_ASCII_UNIT) ?? []).reduce((sum, unit) => sum + extraBytes(unit), before.length);
  return { line, column: widthOf(lineText) + 1, byte };
}
