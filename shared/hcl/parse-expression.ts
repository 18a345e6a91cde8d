import { error } from '../diagnostic.ts';
import { childrenOf } from './children.ts';
import { MAX_EXPRESSION_DEPTH } from './limits.ts';
import { parseForNames, parseTemplateParts } from './parse-template.ts';
import { SyntaxFault, type TokenCursor } from './token-cursor.ts';
import type { Token, TokenKind } from './tokens.ts';
import type { BinaryOperator, Expression, ObjectItem } from './tree.ts';

const OPERATORS_BY_PRECEDENCE: readonly (readonly BinaryOperator[])[] = [
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];
const BINARY_OPERATORS = new Map<TokenKind, { readonly operator: BinaryOperator; readonly precedence: number }>(
  OPERATORS_BY_PRECEDENCE.flatMap((operators, precedence) =>
    operators.map((operator) => [operator, { operator, precedence }] as const),
  ),
);
const VALID_NUMBER = /^\d+(\.\d*)?([eE][+-]?\d+)?$/;

/** Chains are parsed in loops, so their depth shows only in the finished tree. */
export function checkDepth(expression: Expression): Expression {
  if (expression.range.end - expression.range.start <= MAX_EXPRESSION_DEPTH) return expression;
  let level: readonly Expression[] = [expression];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_EXPRESSION_DEPTH) {
      const detail = `An expression may chain at most ${MAX_EXPRESSION_DEPTH} operators, attributes or indexes. Split it into local values.`;
      throw new SyntaxFault(error('Expression too long', detail, expression.range));
    }
    level = level.flatMap(childrenOf);
  }
  return expression;
}

/** A whole expression, from its loosest construct: the conditional. */
export function readExpression(cursor: TokenCursor): Expression {
  const branches: { first: Token; condition: Expression; whenTrue: Expression }[] = [];
  let first = cursor.peek();
  let result = readBinary(cursor, 0);
  while (cursor.accept('?')) {
    const whenTrue = cursor.nested('unchanged', () => readExpression(cursor));
    cursor.expect(':', 'Missing false expression in conditional', 'A conditional has the form "condition ? a : b".');
    branches.push({ first, condition: result, whenTrue });
    first = cursor.peek();
    result = readBinary(cursor, 0);
  }
  for (const { first: start, condition, whenTrue } of branches.toReversed()) {
    result = { kind: 'conditional', condition, whenTrue, whenFalse: result, range: cursor.rangeFrom(start) };
  }
  return result;
}

function readBinary(cursor: TokenCursor, lowestPrecedence: number): Expression {
  const first = cursor.peek();
  let left = readUnary(cursor);
  for (;;) {
    const found = BINARY_OPERATORS.get(cursor.peek().kind);
    if (!found || found.precedence < lowestPrecedence) return left;
    cursor.next();
    const right = readBinary(cursor, found.precedence + 1);
    left = { kind: 'binary', operator: found.operator, left, right, range: cursor.rangeFrom(first) };
  }
}

function readUnary(cursor: TokenCursor): Expression {
  const first = cursor.peek();
  if (first.kind !== '-' && first.kind !== '!') return readSteps(cursor, readTerm(cursor), first);
  cursor.next();
  const operand = cursor.nested('unchanged', () => readUnary(cursor));
  return { kind: 'unary', operator: first.kind, operand, range: cursor.rangeFrom(first) };
}

function readSteps(cursor: TokenCursor, term: Expression, first: Token): Expression {
  let source = term;
  for (let step = cursor.peek(); step.kind === '.' || step.kind === '['; step = cursor.peek()) {
    cursor.next();
    if (step.kind === '[') source = readBracketStep(cursor, source, first, step);
    else if (cursor.accept('*')) source = readAttributeSplat(cursor, source, first, step);
    else source = readDotStep(cursor, source, first);
  }
  return source;
}

function readDotStep(cursor: TokenCursor, source: Expression, first: Token): Expression {
  const index = cursor.accept('number');
  if (index) {
    if (cursor.textOf(index).includes('.')) {
      cursor.fail(
        'Invalid legacy index syntax',
        'Write indexes that follow each other in brackets, as in [0][1].',
        index,
      );
    }
    return { kind: 'index', source, key: numberOf(cursor, index), range: cursor.rangeFrom(first) };
  }
  const name = cursor.expect('name', 'Invalid attribute name', 'A dot must be followed by the name of an attribute.');
  const nameRange = cursor.rangeOf(name);
  return { kind: 'attribute', source, name: cursor.textOf(name), nameRange, range: cursor.rangeFrom(first) };
}

/** The old form `list.*.id`, which takes only the dotted steps after it. */
function readAttributeSplat(cursor: TokenCursor, source: Expression, first: Token, marker: Token): Expression {
  let each: Expression = { kind: 'splat-element', range: cursor.rangeFrom(marker) };
  while (cursor.accept('.')) {
    if (cursor.at('*'))
      cursor.fail('Nested splat expression not allowed', 'Write [*] to use one splat inside another.');
    each = readDotStep(cursor, each, marker);
  }
  return { kind: 'splat', source, each, range: cursor.rangeFrom(first) };
}

function readBracketStep(cursor: TokenCursor, source: Expression, first: Token, opening: Token): Expression {
  if (cursor.accept('*')) {
    cursor.expect(']', 'Missing close bracket on splat index', 'A splat is written [*].');
    const element: Expression = { kind: 'splat-element', range: cursor.rangeFrom(opening) };
    const each = cursor.nested('unchanged', () => readSteps(cursor, element, opening));
    return { kind: 'splat', source, each, range: cursor.rangeFrom(first) };
  }
  return cursor.nested('ignored', () => {
    const key = readExpression(cursor);
    cursor.expect(']', 'Missing close bracket on index', 'An index must end with "]".');
    return { kind: 'index', source, key, range: cursor.rangeFrom(first) };
  });
}

function numberOf(cursor: TokenCursor, token: Token): Expression {
  const text = cursor.textOf(token);
  if (!VALID_NUMBER.test(text)) cursor.fail('Invalid number literal', `${text} is not a number.`, token);
  return { kind: 'number', text, range: cursor.rangeOf(token) };
}

function readTerm(cursor: TokenCursor): Expression {
  const first = cursor.next();
  switch (first.kind) {
    case 'number':
      return numberOf(cursor, first);
    case 'name':
      return cursor.at('(') || cursor.at('::') ? readCall(cursor, first) : wordOf(cursor, first);
    case 'open-quote':
    case 'open-heredoc': {
      const parts = parseTemplateParts(cursor, readExpression, first);
      const style = first.kind === 'open-quote' ? 'quoted' : 'heredoc';
      return { kind: 'template', style, parts, range: cursor.rangeFrom(first) };
    }
    case '(':
      return cursor.nested('ignored', () => {
        const inner = readExpression(cursor);
        cursor.expect(')', 'Unbalanced parentheses', 'Expected ")" to close the parenthesis.');
        return { kind: 'parentheses', inner, range: cursor.rangeFrom(first) };
      });
    case '[':
    case '{':
      return cursor.nested('ignored', () => readCollection(cursor, first));
    case 'end':
      return cursor.fail('Missing expression', 'Expected an expression, but the text ends here.', first);
    default:
      return cursor.fail('Invalid expression', 'Expected the start of an expression here.', first);
  }
}

function wordOf(cursor: TokenCursor, token: Token): Expression {
  const name = cursor.textOf(token);
  const range = cursor.rangeOf(token);
  if (name === 'null') return { kind: 'null', range };
  if (name === 'true' || name === 'false') return { kind: 'bool', value: name === 'true', range };
  return { kind: 'variable', name, range };
}

function readCall(cursor: TokenCursor, first: Token): Expression {
  let name = cursor.textOf(first);
  while (cursor.accept('::')) {
    name += `::${cursor.textOf(cursor.expect('name', 'Missing function name', '"::" must be followed by a name.'))}`;
  }
  const nameRange = cursor.rangeFrom(first);
  cursor.expect('(', 'Missing open parenthesis', 'The name of a function must be followed by "(".');
  return cursor.nested('ignored', () => {
    const callArguments: Expression[] = [];
    let expandsLast = false;
    while (!cursor.at(')')) {
      callArguments.push(readExpression(cursor));
      expandsLast = cursor.accept('...') !== undefined;
      if (expandsLast || !cursor.accept(',')) break;
    }
    if (cursor.at('end')) cursor.fail('Unterminated function call', 'No ")" closes this call.', first);
    if (expandsLast) cursor.expect(')', 'Missing closing parenthesis', 'Only the last argument can be expanded.');
    else cursor.expect(')', 'Missing argument separator', 'Expected a comma before the next argument, or ")".');
    return { kind: 'call', name, nameRange, arguments: callArguments, expandsLast, range: cursor.rangeFrom(first) };
  });
}

function readCollection(cursor: TokenCursor, opening: Token): Expression {
  if (cursor.acceptKeyword('for')) return readFor(cursor, opening);
  if (opening.kind === '{') return cursor.withNewlines(() => readObject(cursor, opening));
  const elements: Expression[] = [];
  while (!cursor.at(']')) {
    elements.push(readExpression(cursor));
    if (!cursor.accept(',')) break;
  }
  if (cursor.at('end')) cursor.fail('Unterminated tuple constructor expression', 'No "]" closes this list.', opening);
  cursor.expect(']', 'Missing item separator', 'Expected a comma before the next element, or "]".');
  return { kind: 'tuple', elements, range: cursor.rangeFrom(opening) };
}

function readObjectKey(cursor: TokenCursor): Expression {
  const first = cursor.peek();
  const key = readExpression(cursor);
  const isOneWord = first.kind === 'name' && cursor.previous() === first;
  return isOneWord ? { kind: 'bare-key', name: cursor.textOf(first), range: key.range } : key;
}

function readObject(cursor: TokenCursor, opening: Token): Expression {
  const items: ObjectItem[] = [];
  for (cursor.skipNewlines(); !cursor.at('}') && !cursor.at('end'); cursor.skipNewlines()) {
    const key = readObjectKey(cursor);
    if (!cursor.accept(':'))
      cursor.expect('=', 'Missing key/value separator', 'Expected "=" and a value after the key.');
    items.push({ key, value: readExpression(cursor) });
    if (!cursor.accept(',') && !cursor.at('newline')) break;
  }
  if (cursor.at('end'))
    cursor.fail('Unterminated object constructor expression', 'No "}" closes this object.', opening);
  cursor.expect('}', 'Missing attribute separator', 'Expected a line break or a comma before the next key, or "}".');
  return { kind: 'object', items, range: cursor.rangeFrom(opening) };
}

function readFor(cursor: TokenCursor, opening: Token): Expression {
  const summary = "Invalid 'for' expression";
  const makesObject = opening.kind === '{';
  const names = parseForNames(cursor, summary);
  const collection = readExpression(cursor);
  cursor.expect(':', summary, 'The collection must be followed by a colon.');
  const key = makesObject ? readExpression(cursor) : undefined;
  if (makesObject) cursor.expect('=>', summary, 'To build an object, write "key => value".');
  const value = readExpression(cursor);
  if (!makesObject && (cursor.at('=>') || cursor.at('...'))) {
    cursor.fail(summary, 'Keys and grouping need braces, as in { for k, v in map : k => v }.');
  }
  const groups = cursor.accept('...') !== undefined;
  const condition = cursor.acceptKeyword('if') && readExpression(cursor);
  cursor.expect(makesObject ? '}' : ']', summary, 'Expected "if" or the closing bracket here.');
  const range = cursor.rangeFrom(opening);
  return {
    kind: 'for',
    ...names,
    collection,
    ...(key && { key }),
    value,
    ...(condition && { condition }),
    groups,
    range,
  };
}
