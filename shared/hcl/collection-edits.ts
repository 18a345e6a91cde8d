// Adds an item to, or takes one from, a written list, object or call. Its layout and its comments stay.
import { tokenize } from './lexer.ts';
import {
  commentsIn,
  fitCode,
  INDENT,
  indentationAt,
  lineEndOf,
  needsLineEnd,
  removal,
  startsLine,
  type Span,
} from './lines.ts';
import type { Replacement } from './text-edit.ts';
import type { Token } from './tokens.ts';
import type { ExpressionOf } from './tree.ts';

export type Collection = ExpressionOf<'tuple' | 'object' | 'call'>;

function itemsOf(collection: Collection): Span[] {
  if (collection.kind === 'object') {
    return collection.items.map(({ key, value }) => ({ start: key.range.start, end: value.range.end }));
  }
  return (collection.kind === 'tuple' ? collection.elements : collection.arguments).map(({ range }) => range);
}

function tokensBetween(text: string, start: number, end: number): Token[] {
  return tokenize(text.slice(start, end)).map((token) => ({
    ...token,
    start: start + token.start,
    end: start + token.end,
  }));
}

function insertion(offset: number, text: string): Replacement {
  return { start: offset, end: offset, text };
}

/** `item` is an expression, or `key = value` for an object. */
export function appendItem(text: string, collection: Collection, item: string): Replacement[] {
  const last = itemsOf(collection).at(-1);
  const closer = collection.range.end - 1;
  const isObject = collection.kind === 'object';
  const outer = indentationAt(text, collection.range.start);
  const indentation = last && startsLine(text, last.start) ? indentationAt(text, last.start) : outer + INDENT;
  const lineEnd = lineEndOf(text);
  const onNewLine = lineEnd + indentation + fitCode(item, indentation, lineEnd);

  const gap = tokensBetween(text, last?.end ?? collection.range.start, closer);
  const comma = gap.find(({ kind }) => kind === ',');
  const lineBreak = gap.findLast(({ kind, start }) => kind === 'newline' && start >= (comma?.end ?? 0));
  if (lineBreak) {
    const line = insertion(lineBreak.start, onNewLine + (comma || !isObject ? ',' : ''));
    if (!last || comma || isObject) return [line];
    const afterHeredoc = needsLineEnd(text.slice(last.start, last.end));
    return [insertion(last.end, afterHeredoc ? `${lineEnd}${indentation},` : ','), line];
  }
  const inline = fitCode(item, outer, lineEnd);
  if (last) return [comma ? insertion(comma.end, ` ${inline}`) : insertion(last.end, `, ${inline}`)];
  return [insertion(closer, isObject ? onNewLine + lineEnd + outer : inline)];
}

export function removeItem(text: string, collection: Collection, index: number): Replacement {
  const items = itemsOf(collection);
  const item = items[index];
  if (!item) throw new RangeError(`There is no item ${index}.`);
  const commaBetween = (start: number, end: number) => tokensBetween(text, start, end).find(({ kind }) => kind === ',');
  const commaAfter = commaBetween(item.end, items[index + 1]?.start ?? collection.range.end - 1);
  const previous = items[index - 1];
  const takesCommaBefore = previous && !commaAfter && !startsLine(text, item.start);
  const commaBefore = takesCommaBefore ? commaBetween(previous.end, item.start) : undefined;
  const span = { start: commaBefore?.start ?? item.start, end: commaAfter?.end ?? item.end };
  return removal(text, span, commentsIn(`${text.slice(span.start, span.end)}\n`));
}
