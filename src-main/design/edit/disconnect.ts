// Deletes an edge of the diagram, which may stand for a path through locals, variables and outputs.
import { printNode, type NodeAddress } from '../../../shared/address/node.ts';
import { declarationsOf, findDeclarations } from './declarations.ts';
import type { Draft } from './draft.ts';
import { referencesOf, type Reference } from './references.ts';
import { refuse } from './refuse.ts';
import { removeReferences } from './remove-references.ts';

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
  const remaining = () => declarationsOf(draft, reader).flatMap(referencesOf).filter(matches);
  const found = remaining().length > 0;
  removeReferences(draft, remaining);
  return found;
}

/** Removes the references from `reader` to `source`: the direct ones, or else those that lead there. */
export function disconnect(draft: Draft, reader: NodeAddress, source: NodeAddress): void {
  const isSource = (node: NodeAddress) => printNode(node) === printNode(source);
  if (removeMatching(draft, reader, ({ target }) => isSource(target))) return;
  if (removeMatching(draft, reader, (reference) => leadsTo(draft, reference, isSource))) return;
  refuse('No such reference', `${printNode(reader)} does not refer to ${printNode(source)}.`);
}
