// Removes nodes. Comments above a block are not part of it, and stay.
import { printModulePath, type ModulePath } from '../../../shared/address/instance.ts';
import { printLocal, printNode, type NodeAddress } from '../../../shared/address/node.ts';
import type { Referrer } from '../../../shared/api/edit.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { callersOf, outputUses } from './callers.ts';
import { attributeNamed, declarationsOf, findDeclarations } from './declarations.ts';
import type { Draft } from './draft.ts';
import { holderOf, isImportTarget, referencesInModule, type Reference } from './references.ts';
import { removeReferences } from './remove-references.ts';
import { argumentRemoval } from './text/body-edits.ts';
import { blockCode } from './text/code.ts';
import { blockRemovals, insertionAfter } from './text/file-edits.ts';
import { applyInRounds, type Step } from './text/rounds.ts';

export interface RemoveOptions {
  /** Writes `removed` blocks, so that the objects are forgotten instead of destroyed. */
  readonly forget?: boolean;
  /** What becomes of references to the nodes. By default they refuse the edit. */
  readonly references?: 'refuse' | 'remove' | 'leave';
}

function modulesAround(nodes: readonly NodeAddress[]): ModulePath[] {
  return [...new Map(nodes.map(({ module }) => [printModulePath(module), module])).values()];
}

/** Every reference to one of `nodes`. An output is referred to by way of its module's call. */
function referencesToAny(draft: Draft, nodes: readonly NodeAddress[]): Reference[] {
  const wanted = new Set(nodes.map(printNode));
  const direct = modulesAround(nodes)
    .flatMap((module) => referencesInModule(draft, module))
    .filter(({ target }) => wanted.has(printNode(target)));
  const throughCalls = modulesAround(nodes.filter(({ kind }) => kind === 'output')).flatMap((module) =>
    outputUses(draft, module).flatMap(({ reference, output }) =>
      output && wanted.has(printNode({ module, kind: 'output', name: output.name })) ? [reference] : [],
    ),
  );
  return [...direct, ...throughCalls];
}

/** References to `nodes` from anything that stays. */
function outsideReferences(
  draft: Draft,
  nodes: readonly NodeAddress[],
): { reference: Reference; holder?: NodeAddress }[] {
  const leaving = new Set(nodes.map(printNode));
  const references = referencesToAny(draft, nodes);
  const leavingImports = new Set(references.filter(isImportTarget).map(({ block }) => block));
  return references
    .filter(({ block }) => !leavingImports.has(block))
    .map((reference) => ({ reference, holder: holderOf(reference.target.module, reference) }))
    .filter(({ holder }) => !(holder && leaving.has(printNode(holder))));
}

export function referrersOf(draft: Draft, nodes: readonly NodeAddress[]): Referrer[] {
  return outsideReferences(draft, nodes).map(({ reference, holder }) => ({
    reader: holder ? printNode(holder) : `A ${reference.block.type} block`,
    argument: [...reference.path.map(({ type }) => type), reference.attribute.name].join('.'),
    source: printNode(reference.target),
    range: reference.traversal.range,
  }));
}

export function canBeForgotten({ kind }: NodeAddress): boolean {
  return kind === 'resource' || kind === 'module';
}

function writeRemovedBlocks(draft: Draft, nodes: readonly NodeAddress[]): void {
  const lifecycle = blockCode('lifecycle', [], ['destroy = false']);
  const insertions = nodes.filter(canBeForgotten).map((node) => {
    const code = blockCode('removed', [], [`from = ${printLocal(node)}`, '', lifecycle]);
    return insertionAfter(draft, declarationsOf(draft, node)[0], code);
  });
  draft.apply(insertions);
}

/** The lines of local values, and those that give a value to a module's variables. */
function argumentRemovals(draft: Draft, nodes: readonly NodeAddress[]): Step[] {
  return nodes.flatMap((node) => {
    if (node.kind !== 'local' && node.kind !== 'variable') return [];
    return (node.kind === 'local' ? [node] : callersOf(draft, node.module))
      .flatMap((holder) => findDeclarations(draft, holder))
      .flatMap((site) => {
        const attribute = site.attribute ?? attributeNamed(site.block, node.name);
        return attribute ? [argumentRemoval(site, attribute)] : [];
      });
  });
}

/** What is inside a module that goes is not edited: its files may serve other calls. */
function outermostOf(draft: Draft, nodes: readonly NodeAddress[]): NodeAddress[] {
  const calls = new Set(nodes.filter(({ kind }) => kind === 'module').map(printNode));
  const isInside = ({ module }: NodeAddress): boolean =>
    module.some((_call, depth) => calls.has(printModulePath(module.slice(0, depth + 1))));
  // Two calls of one folder share their blocks.
  const byBlock = nodes
    .filter((node) => !isInside(node))
    .map((node) => {
      const [{ block, attribute }] = declarationsOf(draft, node);
      return [attribute ?? block, node] as const;
    });
  return [...new Map(byBlock).values()];
}

export function removeNodes(draft: Draft, nodes: readonly NodeAddress[], options: RemoveOptions = {}): void {
  const { forget = false, references = 'refuse' } = options;
  const outermost = outermostOf(draft, nodes);
  const referrers = references === 'refuse' ? referrersOf(draft, outermost) : [];
  if (referrers.length > 0) {
    throw new Refusal(
      ...referrers.map(({ reader, argument, source, range }) =>
        error(`${source} is still in use`, `${reader} refers to it in ${argument}.`, range),
      ),
    );
  }
  if (references === 'remove') {
    removeReferences(draft, () => outsideReferences(draft, outermost).map(({ reference }) => reference));
  }
  if (forget) writeRemovedBlocks(draft, outermost);
  applyInRounds(draft, () => argumentRemovals(draft, outermost));
  const imports = referencesToAny(draft, outermost).filter(isImportTarget);
  const declarations = outermost.flatMap((node) => findDeclarations(draft, node));
  draft.apply(
    blockRemovals(
      draft,
      [...imports, ...declarations].map(({ block }) => block.range),
    ),
  );
}
