// `fmt`: old spellings are brought up to date, then the text is laid out.
import { quote } from '../address/instance.ts';
import { tokenize } from './lexer.ts';
import { parseNativeFile } from './parse-native.ts';
import { respace } from './respace.ts';
import { applyEdits, type TextEdit } from './text-edit.ts';
import type { Block, Body, Expression } from './tree.ts';

const OLD_TYPES = new Map([
  ['list', 'list(any)'],
  ['map', 'map(any)'],
  ['set', 'set(any)'],
  ['"string"', 'string'],
  ['"list"', 'list(string)'],
  ['"map"', 'map(string)'],
]);

function modernType({ range }: Expression, text: string): TextEdit[] {
  const modern = OLD_TYPES.get(text.slice(range.start, range.end));
  return modern === undefined ? [] : [{ ...range, text: modern }];
}

/** `"${value}"` becomes `value`, in parentheses if it takes several lines. */
function unwrappedInterpolation(expression: Expression, text: string): TextEdit[] {
  if (expression.kind !== 'template' || expression.style !== 'quoted') return [];
  const [part, another] = expression.parts;
  if (part?.kind !== 'interpolation' || another) return [];
  const written = text.slice(part.range.start, part.range.end).replace(/^\$\{~?|~?\}$/g, '');
  const tokens = tokenize(written).filter(({ kind }) => kind !== 'space' && kind !== 'end');
  const isContent = ({ kind }: { kind: string }) => kind !== 'newline';
  const content = tokens.slice(tokens.findIndex(isContent), tokens.findLastIndex(isContent) + 1);
  const [first, last] = [content[0], content.at(-1)];
  // Without the line break after it, a comment or a heredoc's marker would take in the closing parenthesis.
  const needsLineEnd =
    last?.kind === 'close-heredoc' || (last?.kind === 'comment' && !written.startsWith('/*', last.start));
  const lineEnd = written.includes('\r\n') ? '\r\n' : '\n';
  const inner = written.slice(first?.start, last?.end) + (needsLineEnd ? lineEnd : '');
  const spansLines = needsLineEnd || content.some(({ kind }) => kind === 'newline');
  const isEnclosed = part.expression.kind === 'parentheses' && first?.kind === '(' && last?.kind === ')';
  return [{ ...expression.range, text: spansLines && !isEnclosed ? `(${inner})` : inner }];
}

function quotedLabels({ labels }: Block): TextEdit[] {
  return labels.map(({ value, range }) => ({ ...range, text: quote(value) }));
}

function modernSpellings(body: Body, text: string, path: readonly string[]): TextEdit[] {
  const isVariable = path.length === 1 && path[0] === 'variable';
  return [
    ...body.attributes.flatMap(({ name, expression }) =>
      isVariable && name === 'type' ? modernType(expression, text) : unwrappedInterpolation(expression, text),
    ),
    ...body.blocks.flatMap((block) => [
      ...quotedLabels(block),
      ...modernSpellings(block.body, text, [...path, block.type]),
    ]),
  ];
}

/** Text with a syntax error is returned as it is. */
export function formatFile(text: string): string {
  const { body, diagnostics } = parseNativeFile('', text);
  return diagnostics.length > 0 ? text : respace(applyEdits(text, modernSpellings(body, text, [])));
}
