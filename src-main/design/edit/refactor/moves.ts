// `moved` blocks. The state may be at any address that the block ever had, and each must lead to the present one.
import { printTarget, SINGLE, type ModulePath, type TargetAddress } from '../../../../shared/address/instance.ts';
import { printLocal } from '../../../../shared/address/node.ts';
import { parseTarget, targetOfTraversal } from '../../../../shared/address/parse.ts';
import { asTraversal } from '../../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../../shared/hcl/tree.ts';
import { attributeNamed, sitesIn, type Site } from '../declarations.ts';
import type { Draft, WrittenMove } from '../draft.ts';
import { referencesIn } from '../references.ts';
import { refuse } from '../refuse.ts';
import { removeItemFromBody } from '../text/body-edits.ts';
import { blockCode } from '../text/code.ts';
import { appendBlock, insertBlockAfter } from '../text/file-edits.ts';

interface End {
  readonly expression: Expression;
  /** Without its last instance key, which is `key`. */
  readonly block: string;
  readonly key: string;
}

export interface WrittenMoveBlock extends Site {
  readonly from: End;
  readonly to: End;
}

function withoutLastKey({ module, resource }: TargetAddress): TargetAddress {
  const steps = module.map((step, depth) =>
    !resource && depth === module.length - 1 ? { ...step, key: SINGLE } : step,
  );
  return { module: steps, resource, key: SINGLE };
}

function splitKey(target: TargetAddress): Omit<End, 'expression'> {
  const block = printTarget(withoutLastKey(target));
  return { block, key: printTarget(target).slice(block.length) };
}

function endOf({ block }: Site, name: 'from' | 'to'): End | undefined {
  const expression = attributeNamed(block, name)?.expression;
  const traversal = expression && asTraversal(expression);
  const target = traversal && targetOfTraversal(traversal);
  return expression && target && { expression, ...splitKey(target) };
}

export function movesIn(draft: Draft, module: ModulePath): WrittenMoveBlock[] {
  return sitesIn(draft, module).flatMap((site) => {
    const [from, to] = site.block.type === 'moved' ? [endOf(site, 'from'), endOf(site, 'to')] : [];
    return from && to ? [{ ...site, from, to }] : [];
  });
}

function leadsTo(moves: readonly WrittenMoveBlock[], start: string, goal: string): boolean {
  const reached = new Set([start]);
  for (const block of reached) for (const { from, to } of moves) if (from.block === block) reached.add(to.block);
  return reached.has(goal);
}

/** A `removed` block must go on naming the object inside a module that moves, or it would be destroyed after all. */
function redirectRemovals(draft: Draft, module: ModulePath, from: string, to: string): void {
  const removals = sitesIn(draft, module).flatMap((site) =>
    site.block.type === 'removed' ? referencesIn(module, site) : [],
  );
  const named = (address: string) =>
    removals.filter(({ attribute, target }) => attribute.name === 'from' && printLocal(target) === address);
  const [taken] = named(to);
  if (taken) refuse('The name is taken', `A removed block names ${to}.`, taken.block.range);
  draft.apply(named(from).map(({ addressRange }) => ({ ...addressRange, text: to })));
}

/** Rewrites the older moves that would form a cycle with, or be cut off by, a move from `from` to `to`. */
export function redirectMoves(draft: Draft, module: ModulePath, from: string, to: string): void {
  redirectRemovals(draft, module, from, to);
  const moves = movesIn(draft, module);
  const edits = moves.flatMap((move) => {
    const pointAtNew = ({ expression, key }: End) => ({ ...expression.range, text: to + key });
    // A change of keys within the block goes along with it.
    if (move.from.block === from && move.to.block === from) return [pointAtNew(move.from), pointAtNew(move.to)];
    if (move.from.block !== to) return [];
    if (!leadsTo(moves, move.to.block, from)) {
      const detail = `A moved block says that ${to} became ${move.to.block}. A state that is behind would mix the two up.`;
      refuse('The name is taken', detail, move.block.range);
    }
    // The block returns to an earlier name, so what is still there stays.
    return [move.from.key === move.to.key ? removeItemFromBody(move, move.block) : pointAtNew(move.to)];
  });
  draft.apply(edits);
}

/** Writes a `moved` block, after a block or at the end of a file, in place of any that says the opposite. */
export function writeMove(
  draft: Draft,
  module: ModulePath,
  from: string,
  to: string,
  where: () => Site | string,
): void {
  const printed = ({ block, key }: End) => block + key;
  const opposite = movesIn(draft, module).filter((move) => printed(move.from) === to && printed(move.to) === from);
  draft.apply(opposite.map((move) => removeItemFromBody(move, move.block)));
  const code = blockCode('moved', [], [`from = ${from}`, `to = ${to}`]);
  const place = where();
  if (typeof place === 'string') appendBlock(draft, place, code);
  else insertBlockAfter(draft, place, code);
  draft.moves.push({ module, from, to, file: typeof place === 'string' ? place : place.file.name });
}

/** After the text of an applied move has been undone, takes the objects back to their old address. */
export function writeReverseMove(draft: Draft, { module, from, to, file }: WrittenMove): void {
  const target = parseTarget(to);
  const isCovered = movesIn(draft, module).some((move) => move.from.block + move.from.key === to);
  if (!target || isCovered) return;
  const { block, key } = splitKey(target);
  if (key === '') redirectMoves(draft, module, block, from);
  writeMove(draft, module, to, from, () => file);
}
