// What can be read from an expression without evaluating it.
import { childrenOf } from './children.ts';
import { parseExpression } from './parse-native.ts';
import type { Expression, ExpressionOf, TemplatePart, Traversal, TraversalStep } from './tree.ts';

export { childrenOf };

/** The text of a string that has no interpolation or directive. */
export function literalText(expression: Expression): string | undefined {
  if (expression.kind === 'json-string') return literalText(expression.template);
  if (expression.kind !== 'template' || expression.parts.length > 1) return undefined;
  const [part] = expression.parts;
  if (!part) return '';
  return part.kind === 'text' ? part.value : undefined;
}

/** A JSON string read as native syntax, as references, types and keywords are written there; anything else as it is. */
export function asNative(expression: Expression): Expression {
  if (expression.kind !== 'json-string') return expression;
  return parseExpression(expression.text, expression.range.file, expression.range.start + 1).expression;
}

function stepOf(expression: ExpressionOf<'attribute' | 'index'>): TraversalStep | undefined {
  const range = { ...expression.range, start: expression.source.range.end };
  if (expression.kind === 'attribute') return { kind: 'attribute', name: expression.name, range };
  const key = expression.key.kind === 'number' ? Number(expression.key.text) : literalText(expression.key)?.normalize();
  return key === undefined ? undefined : { kind: 'index', key, range };
}

function variableTraversal(expression: Expression): Traversal | undefined {
  const steps: TraversalStep[] = [];
  let current = expression;
  while (current.kind === 'attribute' || current.kind === 'index') {
    const step = stepOf(current);
    if (!step) return undefined;
    steps.push(step);
    current = current.source;
  }
  if (current.kind !== 'variable') return undefined;
  return { root: current.name, rootRange: current.range, steps: steps.reverse(), range: expression.range };
}

/** The traversal that the whole expression is. A bare object key, `null`, `true` and `false` count as keywords. */
export function asTraversal(written: Expression): Traversal | undefined {
  const expression = asNative(written);
  const keyword = (root: string) => ({ root, rootRange: expression.range, steps: [], range: expression.range });
  if (expression.kind === 'bare-key') return keyword(expression.name);
  if (expression.kind === 'bool') return keyword(String(expression.value));
  if (expression.kind === 'null') return keyword('null');
  return variableTraversal(expression);
}

type BoundNames = readonly (string | undefined)[];

function collectFromParts(parts: readonly TemplatePart[], bound: BoundNames, found: Traversal[]): void {
  for (const part of parts) {
    if (part.kind === 'interpolation') {
      collect(part.expression, bound, found);
    } else if (part.kind === 'if') {
      collect(part.condition, bound, found);
      collectFromParts([...part.whenTrue, ...part.whenFalse], bound, found);
    } else if (part.kind === 'for') {
      collect(part.collection, bound, found);
      collectFromParts(part.body, [...bound, part.keyName, part.valueName], found);
    }
  }
}

function collect(expression: Expression, bound: BoundNames, found: Traversal[]): void {
  const traversal = variableTraversal(expression);
  if (traversal) {
    if (!bound.includes(traversal.root)) found.push(traversal);
  } else if (expression.kind === 'template') {
    collectFromParts(expression.parts, bound, found);
  } else if (expression.kind === 'for') {
    collect(expression.collection, bound, found);
    const boundInside = [...bound, expression.keyName, expression.valueName];
    for (const child of childrenOf(expression).slice(1)) collect(child, boundInside, found);
  } else {
    for (const child of childrenOf(expression)) collect(child, bound, found);
  }
}

const knownTraversals = new WeakMap<Expression, readonly Traversal[]>();

/** Every use of a name that the expression does not bind itself, in source order. */
export function traversalsIn(expression: Expression): readonly Traversal[] {
  const known = knownTraversals.get(expression);
  if (known) return known;
  const found: Traversal[] = [];
  collect(expression, [], found);
  knownTraversals.set(expression, found);
  return found;
}

export function callsIn(expression: Expression): readonly ExpressionOf<'call'>[] {
  const inner = childrenOf(expression).flatMap(callsIn);
  return expression.kind === 'call' ? [expression, ...inner] : inner;
}
