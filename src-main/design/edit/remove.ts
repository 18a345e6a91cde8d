// Removes nodes. Comments above a block are not part of it, and stay.
import { printModulePath } from '../../../shared/address/instance.ts';
import { printLocal, printNode, type NodeAddress } from '../../../shared/address/node.ts';
import type { Referrer } from '../../../shared/api/edit.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { findArgument, removeArgument } from './arguments.ts';
import { callersOf, outputUses } from './callers.ts';
import { declarationsOf, findDeclarations } from './declarations.ts';
import { removeReference } from './disconnect.ts';
import type { Draft } from './draft.ts';
import { holderOf, referencesInModule, referencesTo, type Reference } from './references.ts';
import { refuse } from './refuse.ts';
import { removeItemFromBody } from './text/body-edits.ts';
import { blockCode } from './text/code.ts';
import { insertBlockAfter } from './text/file-edits.ts';

export interface RemoveOptions {
  /** Writes `removed` blocks, so that the objects are forgotten instead of destroyed. */
  readonly forget?: boolean;
  /** What becomes of references to the nodes. By default they refuse the edit. */
  readonly references?: 'refuse' | 'remove' | 'leave';
}

function usesOfOutput(draft: Draft, node: NodeAddress): Reference[] {
  return outputUses(draft, node.module).flatMap(({ reference, output }) =>
    output?.name === node.name ? [reference] : [],
  );
}

function isImportOf({ block, attribute }: Reference): boolean {
  return block.type === 'import' && attribute.name === 'to';
}

/** References to `nodes` from anything that stays. */
function outsideReferences(
  draft: Draft,
  nodes: readonly NodeAddress[],
): { reference: Reference; holder?: NodeAddress }[] {
  const leaving = new Set(nodes.map(printNode));
  const modules = new Map(nodes.map(({ module }) => [printModulePath(module), module]));
  const direct = [...modules.values()]
    .flatMap((module) => referencesInModule(draft, module))
    .filter(({ target }) => leaving.has(printNode(target)));
  return [...direct, ...nodes.flatMap((node) => (node.kind === 'output' ? usesOfOutput(draft, node) : []))]
    .map((reference) => ({ reference, holder: holderOf(reference.target.module, reference) }))
    .filter(({ reference, holder }) => !isImportOf(reference) && !(holder && leaving.has(printNode(holder))));
}

export function referrersOf(draft: Draft, nodes: readonly NodeAddress[]): Referrer[] {
  return outsideReferences(draft, nodes).map(({ reference, holder }) => ({
    reader: holder ? printNode(holder) : `A ${reference.block.type} block`,
    argument: [...reference.path.map(({ type }) => type), reference.attribute.name].join('.'),
    source: printNode(reference.target),
    range: reference.traversal.range,
  }));
}

function removeReferences(draft: Draft, nodes: readonly NodeAddress[]): void {
  for (let [next] = outsideReferences(draft, nodes); next; [next] = outsideReferences(draft, nodes)) {
    const { reference, holder } = next;
    const detail = `A ${reference.block.type} block uses ${printNode(reference.target)}. Change it by hand.`;
    removeReference(
      draft,
      holder ?? refuse('The reference cannot be taken out', detail, reference.traversal.range),
      reference,
    );
  }
}

function removeDeclaration(draft: Draft, node: NodeAddress): void {
  for (let [last] = findDeclarations(draft, node).slice(-1); last; [last] = findDeclarations(draft, node).slice(-1)) {
    if (last.attribute) removeArgument(draft, { node, path: [], name: 'value' });
    else draft.apply([removeItemFromBody(last, last.block)]);
  }
}

export function canBeForgotten({ kind }: NodeAddress): boolean {
  return kind === 'resource' || kind === 'module';
}

function removeNode(draft: Draft, node: NodeAddress, forget: boolean): void {
  if (forget && canBeForgotten(node)) {
    const lifecycle = blockCode('lifecycle', [], ['destroy = false']);
    insertBlockAfter(
      draft,
      declarationsOf(draft, node)[0],
      blockCode('removed', [], [`from = ${printLocal(node)}`, '', lifecycle]),
    );
  }
  draft.apply(
    referencesTo(draft, node)
      .filter(isImportOf)
      .map((site) => removeItemFromBody(site, site.block)),
  );
  if (node.kind === 'variable') {
    const inputs = callersOf(draft, node.module).map((call) => ({ node: call, path: [], name: node.name }));
    for (const input of inputs)
      if (findDeclarations(draft, input.node).length > 0 && findArgument(draft, input)) removeArgument(draft, input);
  }
  removeDeclaration(draft, node);
}

export function removeNodes(draft: Draft, nodes: readonly NodeAddress[], options: RemoveOptions = {}): void {
  const { forget = false, references = 'refuse' } = options;
  for (const node of nodes) declarationsOf(draft, node);
  // What is inside a module that goes is not edited: its files may serve other calls.
  const isInside = (node: NodeAddress) =>
    nodes.some((other) => other.kind === 'module' && printNode(node).startsWith(`${printNode(other)}.`));
  const outermost = nodes.filter((node) => !isInside(node));
  const referrers = references === 'refuse' ? referrersOf(draft, outermost) : [];
  if (referrers.length > 0) {
    throw new Refusal(
      ...referrers.map(({ reader, argument, source, range }) =>
        error(`${source} is still in use`, `${reader} refers to it in ${argument}.`, range),
      ),
    );
  }
  if (references === 'remove') removeReferences(draft, outermost);
  for (const node of outermost) removeNode(draft, node, forget);
}
