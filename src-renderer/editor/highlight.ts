// Colours code with the lexer that the engine reads it with.
import { RangeSetBuilder, StateField, type Extension } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import { tokenize } from '../../shared/hcl/lexer.ts';
import type { Token, TokenKind } from '../../shared/hcl/tokens.ts';

const mark = (name: string) => Decoration.mark({ class: `code-${name}` });
const [STRING, COMMENT, CONSTANT, KEYWORD] = [mark('string'), mark('comment'), mark('constant'), mark('keyword')];

const MARK_BY_KIND = new Map<TokenKind, Decoration>([
  ...(['open-quote', 'close-quote', 'open-heredoc', 'close-heredoc', 'text'] as const).map(
    (kind) => [kind, STRING] as const,
  ),
  ...(['open-interpolation', 'open-directive', 'close-sequence'] as const).map((kind) => [kind, KEYWORD] as const),
  ['comment', COMMENT],
  ['number', CONSTANT],
]);
const CONSTANTS = new Set(['true', 'false', 'null']);
const KEYWORDS = new Set(['for', 'in', 'if', 'else', 'endif', 'endfor']);

function markOfName(name: string, before: Token | undefined, after: Token | undefined): Decoration | undefined {
  if (before?.kind === '.' || after?.kind === '=') return undefined;
  if (CONSTANTS.has(name)) return CONSTANT;
  const opensBlock = (before?.kind ?? 'newline') === 'newline' && (after?.kind === '{' || after?.kind === 'open-quote');
  return opensBlock || KEYWORDS.has(name) || after?.kind === '(' ? KEYWORD : undefined;
}

function marksOf(text: string): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'space');
  for (const [index, { kind, start, end }] of tokens.entries()) {
    const found =
      kind === 'name'
        ? markOfName(text.slice(start, end), tokens[index - 1], tokens[index + 1])
        : MARK_BY_KIND.get(kind);
    if (found && end > start) marks.add(start, end, found);
  }
  return marks.finish();
}

export const highlighting: Extension = StateField.define<DecorationSet>({
  create: ({ doc }) => marksOf(doc.toString()),
  update: (marks, { docChanged, newDoc }) => (docChanged ? marksOf(newDoc.toString()) : marks),
  provide: (field) => EditorView.decorations.from(field),
});
