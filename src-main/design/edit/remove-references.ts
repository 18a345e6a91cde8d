// Takes references out of a node, with as little around them as leaves a valid expression.
import { printLocal, printNode } from '../../../shared/address/node.ts';
import { groupBy } from '../../../shared/collections.ts';
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { removeItem } from '../../../shared/hcl/collection-edits.ts';
import { commentsIn } from '../../../shared/hcl/lines.ts';
import type { Replacement } from '../../../shared/hcl/text-edit.ts';
import { childrenOf, traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Expression, ExpressionOf } from '../../../shared/hcl/tree.ts';
import { blockAt } from './arguments.ts';
import type { Draft } from './draft.ts';
import { holderOf, resolve, type Reference } from './references.ts';
import { refuse } from './refuse.ts';
import { argumentRemoval, isOpen, openUp, replaceValue } from './text/body-edits.ts';
import { sourceOf } from './text/code.ts';
import { applyInRounds, type Step } from './text/rounds.ts';

/** Functions whose arguments are all alike, so that one can go. */
const VARIADIC_FUNCTIONS = ['concat', 'merge', 'setunion', 'coalesce', 'coalescelist', 'try'];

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
    case 'call': {
      const hasSeveral = VARIADIC_FUNCTIONS.includes(expression.name) && expression.arguments.length > 1;
      return hasSeveral || expression.arguments.some(holdsOwnContent);
    }
    default:
      return childrenOf(expression).some(holdsOwnContent);
  }
}

/** Whether the expression does nothing but pick from the target, as `values(aws_subnet.a)[*].id` does. */
function isOnlyReference(expression: Expression, { target }: Reference): boolean {
  if (holdsOwnContent(expression)) return false;
  const others = traversalsIn(expression).flatMap((traversal) => resolve(target.module, traversal) ?? []);
  return others.every((other) => printLocal(other.target) === printLocal(target));
}

function cutArgument(call: ExpressionOf<'call'>, index: number, reference: Reference): Replacement {
  const other = call.arguments.length === 2 ? call.arguments[1 - index] : undefined;
  const isPlain =
    commentsIn(sourceOf(reference.file, call.range)).length === 0 &&
    !sourceOf(reference.file, call.range).includes('\n');
  if (other && isPlain) return { ...call.range, text: sourceOf(reference.file, other.range) };
  return removeItem(reference.file.text, call, index);
}

/** The edit that takes `child` out of `expression`, if that can do without it. */
function cutChild(expression: Expression, child: Expression, reference: Reference): Replacement | undefined {
  const { file } = reference;
  if (expression.kind === 'tuple') return removeItem(file.text, expression, expression.elements.indexOf(child));
  if (expression.kind === 'object') {
    return removeItem(
      file.text,
      expression,
      expression.items.findIndex(({ key, value }) => key === child || value === child),
    );
  }
  if (expression.kind === 'call' && VARIADIC_FUNCTIONS.includes(expression.name) && !expression.expandsLast) {
    return cutArgument(expression, expression.arguments.indexOf(child), reference);
  }
  if (expression.kind !== 'template') return undefined;
  const part = expression.parts.find(({ kind, range }) => kind === 'interpolation' && contains(range, child.range));
  const holdsComment = part && commentsIn(`"${sourceOf(file, part.range)}"`).length > 0;
  // Text on both sides must not join into a new `${`.
  const wouldJoin = part && /[$%]/.test(file.text[part.range.start - 1] ?? '');
  return part && !holdsComment && !wouldJoin ? { ...part.range, text: '' } : undefined;
}

interface Removal {
  readonly step: Step;
  /** The list, object, call or template that loses a part. */
  readonly from?: Expression;
}

/** Takes the reference out from inside `expression`. Undefined if there is no such edit. */
function cut(expression: Expression, reference: Reference): Removal | undefined {
  const child = childrenOf(expression).find(({ range }) => contains(range, reference.traversal.range));
  if (!child) return undefined;
  if (!isOnlyReference(child, reference)) return cut(child, reference);
  const edit = cutChild(expression, child, reference);
  if (edit) return { step: [{ ...edit, file: reference.file.name }], from: expression };
  return expression.kind === 'template' ? undefined : cut(child, reference);
}

function refuseByHand(reference: Reference): never {
  const { attribute, block, target, traversal } = reference;
  const holder = holderOf(target.module, reference);
  const detail = holder
    ? `${attribute.name} of ${printNode(holder)} computes with ${printLocal(target)}. Change that expression by hand.`
    : `A ${block.type} block uses ${printNode(target)}. Change it by hand.`;
  refuse('The reference cannot be taken out', detail, traversal.range);
}

function referenceRemoval(draft: Draft, reference: Reference): Removal {
  const { attribute, path, file, block: top } = reference;
  draft.refuseUnwritable(file.name, attribute.range);
  // Without its `count` or `for_each`, every instance of the block would be replaced.
  const repeats = attribute.name === 'count' || attribute.name === 'for_each';
  if (repeats || !holderOf([], reference)) refuseByHand(reference);
  if (!isOnlyReference(attribute.expression, reference))
    return cut(attribute.expression, reference) ?? refuseByHand(reference);

  const site = { file, block: blockAt(top, path) ?? top };
  const mustHaveValue = top.type === 'locals' || (top.type === 'output' && attribute.name === 'value');
  if (!mustHaveValue) return { step: argumentRemoval(site, attribute) };
  const commentsNeedLines = !isOpen(site) && commentsIn(sourceOf(file, attribute.range)).length > 0;
  return { step: commentsNeedLines ? [openUp(site)] : replaceValue(site, attribute, 'null') };
}

/** The last of an expression's parts to go waits a round. If it is then the only one, it takes the expression along. */
function stepsOfRound(removals: readonly Removal[]): Step[] {
  return [...groupBy(removals, ({ from }) => from)].flatMap(([from, ofOne]) => {
    const steps = ofOne.map(({ step }) => step);
    const lastStart = steps.reduce((last, [{ start }]) => Math.max(last, start), 0);
    const earlier = steps.filter(([{ start }]) => start < lastStart);
    return from && earlier.length > 0 ? earlier : steps;
  });
}

/** Goes on until `remaining`, which looks at the draft afresh, finds no more. */
export function removeReferences(draft: Draft, remaining: () => readonly Reference[]): void {
  applyInRounds(draft, () => stepsOfRound(remaining().map((reference) => referenceRemoval(draft, reference))));
}
