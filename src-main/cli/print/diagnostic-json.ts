import type { Diagnostic, SourceRange } from '../../../shared/diagnostic.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import { parseFile } from '../../../shared/hcl/parse.ts';
import { positionAt } from '../../../shared/hcl/position.ts';
import type { SourceFile } from '../../../shared/hcl/tree.ts';
import type { Invocation } from '../command.ts';
import { excerptOf } from './excerpt.ts';

/** Diagnostics come file by file, so remembering one file saves nearly all parsing. */
let lastParsed: SourceFile | undefined;

function enclosingHeader({ file, start }: SourceRange, text: string): string | null {
  if (lastParsed?.text !== text) lastParsed = parseFile(file, text);
  const block = lastParsed.body.blocks.find(({ range }) => range.start <= start && start < range.end);
  return block ? [block.type, ...block.labels.map(({ value }) => JSON.stringify(value))].join(' ') : null;
}

/** As `validate -json` and the `-json` streams write it. */
export function diagnosticData(diagnostic: Diagnostic, cli: Pick<Invocation, 'sources' | 'folder'>): JsonObject {
  const { severity, summary, detail, address, range, values = [] } = diagnostic;
  const excerpt = range && excerptOf(range, cli);
  if (!range || !excerpt) return { severity, summary, detail, address };
  const { text, code, firstLine, start, end } = excerpt;
  const [from, to] = [positionAt(text, range.start), positionAt(text, range.end)];
  // Editors cannot underline an empty range, so it is one character wide.
  const empty = range.start === range.end;
  return {
    severity,
    summary,
    detail,
    address,
    range: { filename: range.file, start: from, end: empty ? { ...to, column: to.column + 1, byte: to.byte + 1 } : to },
    snippet: {
      context: enclosingHeader(range, text),
      code,
      start_line: firstLine,
      highlight_start_offset: Buffer.byteLength(code.slice(0, start)),
      highlight_end_offset: Buffer.byteLength(code.slice(0, empty ? end + 1 : end)),
      values: values.map(({ name, statement }) => ({ traversal: name, statement })),
    },
  };
}
