// Templates are read in two passes: first a flat row of pieces, whose text is trimmed, then the nesting of directives.
import { error, type SourceRange } from '../diagnostic.ts';
import { MAX_NESTING } from './limits.ts';
import { decodeQuoted, decodeUnquoted, removeIndentation, stripEnd, stripStart } from './template-text.ts';
import { SyntaxFault, type TokenCursor } from './token-cursor.ts';
import type { Token } from './tokens.ts';
import type { Expression, TemplatePart } from './tree.ts';

type ReadExpression = (cursor: TokenCursor) => Expression;

interface ForNames {
  readonly keyName?: string;
  readonly valueName: string;
}

type Sequence =
  | { readonly kind: 'interpolation'; readonly expression: Expression }
  | { readonly kind: 'if'; readonly condition: Expression }
  | ({ readonly kind: 'for'; readonly collection: Expression } & ForNames)
  | { readonly kind: 'else' | 'endif' | 'endfor' };

type Piece = { readonly range: SourceRange } & (Sequence | { readonly kind: 'text'; value: string });

/** Reads `key, value in`. */
export function parseForNames(cursor: TokenCursor, summary: string): ForNames {
  const readName = () => cursor.textOf(cursor.expect('name', summary, 'Expected a name for the elements here.'));
  const firstName = readName();
  const names = cursor.accept(',') ? { keyName: firstName, valueName: readName() } : { valueName: firstName };
  if (!cursor.acceptKeyword('in')) cursor.fail(summary, 'The names must be followed by "in" and a collection.');
  return names;
}

function readDirective(cursor: TokenCursor, readExpression: ReadExpression): Sequence {
  if (cursor.acceptKeyword('if')) return { kind: 'if', condition: readExpression(cursor) };
  if (cursor.acceptKeyword('for')) {
    return { kind: 'for', ...parseForNames(cursor, "Invalid 'for' directive"), collection: readExpression(cursor) };
  }
  for (const kind of ['else', 'endif', 'endfor'] as const) {
    if (cursor.acceptKeyword(kind)) return { kind };
  }
  const detail = 'Expected if, else, endif, for or endfor. For the text "%{" itself, write "%%{".';
  return cursor.fail('Invalid template control keyword', detail);
}

function readSequence(cursor: TokenCursor, readExpression: ReadExpression, opening: Token): Piece {
  return cursor.nested('ignored', () => {
    const sequence: Sequence =
      opening.kind === 'open-directive'
        ? readDirective(cursor, readExpression)
        : { kind: 'interpolation', expression: readExpression(cursor) };
    const detail = 'Expected "}" here. For the text "${" itself, write "$${".';
    cursor.expect('close-sequence', 'Unclosed template interpolation sequence', detail);
    return { ...sequence, range: cursor.rangeFrom(opening) };
  });
}

function readPieces(cursor: TokenCursor, readExpression: ReadExpression, quoted: boolean): Piece[] {
  const pieces: Piece[] = [];
  let stripsNext = false;
  for (let token = cursor.peek(); ; token = cursor.peek()) {
    if (cursor.accept('text')) {
      const value = quoted ? decodeQuoted(cursor, token) : decodeUnquoted(cursor.textOf(token));
      pieces.push({ kind: 'text', value: stripsNext ? stripStart(value) : value, range: cursor.rangeOf(token) });
      stripsNext = false;
    } else if (cursor.accept('open-interpolation') ?? cursor.accept('open-directive')) {
      const before = pieces.at(-1);
      if (before?.kind === 'text' && cursor.textOf(token).endsWith('~')) before.value = stripEnd(before.value);
      pieces.push(readSequence(cursor, readExpression, token));
      stripsNext = cursor.textOf(cursor.previous()).startsWith('~');
    } else {
      return pieces;
    }
  }
}

function fail(summary: string, detail: string, piece: Piece): never {
  throw new SyntaxFault(error(summary, detail, piece.range));
}

function spanning(first: { readonly range: SourceRange }, last: { readonly range: SourceRange }): SourceRange {
  return { ...first.range, end: last.range.end };
}

/** Takes parts off `pending`, which is reversed, up to a directive that closes them. */
function takeParts(pending: Piece[], depth: number): TemplatePart[] {
  const parts: TemplatePart[] = [];
  for (let piece = pending.pop(); piece; piece = pending.pop()) {
    const before = parts.at(-1);
    if (piece.kind === 'text' && before?.kind === 'text') {
      parts[parts.length - 1] = { kind: 'text', value: before.value + piece.value, range: spanning(before, piece) };
    } else if (piece.kind === 'text' || piece.kind === 'interpolation') {
      parts.push(piece);
    } else if (piece.kind === 'if' || piece.kind === 'for') {
      parts.push(takeDirective(piece, pending, depth + 1));
    } else {
      pending.push(piece);
      break;
    }
  }
  return parts;
}

function takeDirective(opening: Extract<Piece, { kind: 'if' | 'for' }>, pending: Piece[], depth: number): TemplatePart {
  if (depth > MAX_NESTING)
    fail('Nesting too deep', `Directives may be nested at most ${MAX_NESTING} levels deep.`, opening);
  const body = takeParts(pending, depth);
  const hasElse = opening.kind === 'if' && pending.at(-1)?.kind === 'else';
  if (hasElse) pending.pop();
  const whenFalse = hasElse ? takeParts(pending, depth) : [];
  const closing = pending.pop();
  const detail = `The ${opening.kind} directive must be closed with %{ end${opening.kind} }.`;
  if (!closing) fail('Unexpected end of template', detail, opening);
  if (closing.kind !== `end${opening.kind}`) fail(`Unexpected ${closing.kind} directive`, detail, closing);
  const range = spanning(opening, closing);
  return opening.kind === 'if' ? { ...opening, whenTrue: body, whenFalse, range } : { ...opening, body, range };
}

/**
 * Reads from after `opening` through its closing token, or a bare template to its end. Text that strip markers have
 * emptied stays as a part, because only a template of exactly one interpolation keeps that value's type.
 */
export function parseTemplateParts(
  cursor: TokenCursor,
  readExpression: ReadExpression,
  opening?: Token,
): TemplatePart[] {
  const quoted = opening?.kind === 'open-quote';
  const pieces = readPieces(cursor, readExpression, quoted);
  if (opening) {
    cursor.expect(
      quoted ? 'close-quote' : 'close-heredoc',
      'Unterminated template string',
      'This string is never closed.',
    );
    if (cursor.textOf(opening).startsWith('<<-')) removeIndentation(pieces);
  }
  const parts = takeParts(pieces.reverse(), 0);
  const stray = pieces.pop();
  if (stray) fail(`Unexpected ${stray.kind} directive`, 'No open directive belongs to this one.', stray);
  return parts;
}
