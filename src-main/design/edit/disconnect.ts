// Takes references out of a node, with as little around them as leaves a valid expression.
import { printLocal, printNode, type NodeAddress } from '../../../shared/address/node.ts';
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { removeItem } from '../../../shared/hcl/collection-edits.ts';
import { commentsIn } from '../../../shared/hcl/lines.ts';
import type { Replacement } from '../../../shared/hcl/text-edit.ts';
import { childrenOf, traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Expression, ExpressionOf } from '../../../shared/hcl/tree.ts';
import { findArgument, removeArgument, setArgument } from './arguments.ts';
import { declarationsOf, findDeclarations } from './declarations.ts';
import type { Draft } from './draft.ts';
import { referencesOf, resolve, type Reference } from './references.ts';
import { refuse } from './refuse.ts';
import { sourceOf } from './text/code.ts';

/** Functions whose arguments are all alike, so that one can go. */
const JOINING_FUNCTIONS = ['concat', 'merge', 'setunion'];

function contains(outer: SourceRange, inner: SourceRange): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function holdsOwnContent(expression: Expression): boolean {
  switch (expression.kind) {
    case 'template':
      return expression.parts.length > 1;
    case 'tuple':
      return expression.elements.length > 1 || expression.elements.some(holdsOwnContent);
    case 'object':
    case 'conditional':
      return true;
    case 'index':
      return holdsOwnContent(expression.source);
    default:
      return childrenOf(expression).some(holdsOwnContent);
  }
}

/** Whether the expression does nothing but pick from the target, as `values(aws_subnet.a)[*].id` does. */
function isOnlyReference(expression: Expression, { target }: Reference): boolean {
  const others = traversalsIn(expression).flatMap((traversal) => resolve(target.module, traversal) ?? []);
  return !holdsOwnContent(expression) && others.every((other) => printLocal(other.target) === printLocal(target));
}

function cutArgument(call: ExpressionOf<'call'>, index: number, reference: Reference): Replacement {
  const other = call.arguments.length === 2 ? call.arguments[1 - index] : undefined;
  const isPlain =
    commentsIn(sourceOf(reference.file, call.range)).length === 0 &&
    !sourceOf(reference.file, call.range).includes('\n');
  if (other && isPlain) return { ...call.range, text: sourceOf(reference.file, other.range) };
  return removeItem(reference.file.text, call, index);
}

/** The edit inside `expression` that takes the reference out, or undefined if there is no such edit. */
function cut(expression: Expression, reference: Reference): Replacement | undefined {
  const { file, traversal } = reference;
  const child = childrenOf(expression).find(({ range }) => contains(range, traversal.range));
  if (!child) return undefined;
  if (!isOnlyReference(child, reference)) return cut(child, reference);
  if (expression.kind === 'tuple') return removeItem(file.text, expression, expression.elements.indexOf(child));
  if (expression.kind === 'object') {
    return removeItem(
      file.text,
      expression,
      expression.items.findIndex(({ key, value }) => key === child || value === child),
    );
  }
  if (expression.kind === 'call' && JOINING_FUNCTIONS.includes(expression.name) && !expression.expandsLast) {
    return cutArgument(expression, expression.arguments.indexOf(child), reference);
  }
  if (expression.kind !== 'template') return cut(child, reference);
  const part = expression.parts.find(({ kind, range }) => kind === 'interpolation' && contains(range, child.range));
  const holdsComment = part && commentsIn(`"${sourceOf(file, part.range)}"`).length > 0;
  // Text on both sides must not join into a new `${`.
  const wouldJoin = part && /[$%]/.test(file.text[part.range.start - 1] ?? '');
  return part && !holdsComment && !wouldJoin ? { ...part.range, text: '' } : undefined;
}

export function removeReference(draft: Draft, reader: NodeAddress, reference: Reference): void {
  const { attribute, path, file } = reference;
  const place = { node: reader, path, name: reader.kind === 'local' ? 'value' : attribute.name };
  const isInForce = findArgument(draft, place)?.attribute === attribute;
  const mustHaveValue = reader.kind === 'local' || (reader.kind === 'output' && attribute.name === 'value');
  // Without its `count` or `for_each`, every instance of the block would be replaced.
  const repeats = attribute.name === 'count' || attribute.name === 'for_each';
  if (isInForce && !repeats && isOnlyReference(attribute.expression, reference)) {
    return mustHaveValue ? setArgument(draft, place, 'null') : removeArgument(draft, place);
  }
  const edit = repeats ? undefined : cut(attribute.expression, reference);
  if (edit) return draft.apply([{ ...edit, file: file.name }]);
  const detail = `${attribute.name} of ${printNode(reader)} computes with ${printLocal(reference.target)}. Change that expression by hand.`;
  refuse('The reference cannot be taken out', detail, reference.traversal.range);
}

/** The references behind one that only passes a value on: a local, a module's variable or a module's output. */
function referencesBehind(draft: Draft, { target, rest }: Reference): Reference[] {
  const of = (node: NodeAddress) => findDeclarations(draft, node).flatMap(referencesOf);
  const [call] = target.module.slice(-1);
  if (target.kind === 'local') return of(target);
  if (target.kind === 'variable' && call !== undefined) {
    const caller = of({ module: target.module.slice(0, -1), kind: 'module', name: call });
    return caller.filter(({ attribute }) => attribute.name === target.name);
  }
  const output = rest.find((step) => step.kind === 'attribute');
  const isLoaded = target.kind === 'module' && draft.module(target.module).children.has(target.name);
  return isLoaded && output ? of({ module: [...target.module, target.name], kind: 'output', name: output.name }) : [];
}

/** Whether the value of `reference` comes from a node that passes `test`, directly or through such go-betweens. */
export function leadsTo(draft: Draft, reference: Reference, test: (node: NodeAddress) => boolean): boolean {
  const pending = [reference];
  const seen = new Set<Reference['traversal']>();
  for (const current of pending) {
    if (test(current.target)) return true;
    if (!seen.has(current.traversal)) pending.push(...referencesBehind(draft, current));
    seen.add(current.traversal);
  }
  return false;
}

function removeMatching(draft: Draft, reader: NodeAddress, matches: (reference: Reference) => boolean): boolean {
  const next = () => declarationsOf(draft, reader).flatMap(referencesOf).find(matches);
  let found = false;
  for (let reference = next(); reference; reference = next()) {
    removeReference(draft, reader, reference);
    found = true;
  }
  return found;
}

/** Removes the references from `reader` to `source`: the direct ones, or else those that lead there. */
export function disconnect(draft: Draft, reader: NodeAddress, source: NodeAddress): void {
  const isSource = (node: NodeAddress) => printNode(node) === printNode(source);
  if (removeMatching(draft, reader, ({ target }) => isSource(target))) return;
  if (removeMatching(draft, reader, (reference) => leadsTo(draft, reference, isSource))) return;
  refuse('No such reference', `${printNode(reader)} does not refer to ${printNode(source)}.`);
}
