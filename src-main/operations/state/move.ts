// `state mv`: gives objects new addresses, in the same state or in another.
import {
  blockOf,
  compareModules,
  pathOf,
  printBlock,
  printInstance,
  printModulePath,
  printTarget,
  targetContains,
  type InstanceAddress,
  type ModuleInstanceAddress,
  type ResourceAddress,
  type TargetAddress,
} from '../../../shared/address/instance.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import type { State, StoredObject } from '../../engine/state/state.ts';
import { notInState, withObjects } from './select.ts';

export interface ObjectMove {
  readonly object: StoredObject;
  readonly to: InstanceAddress;
}

function cannotMove(from: TargetAddress, to: TargetAddress, reason: string): Refusal {
  return new Refusal(error('Cannot move', `${printTarget(from)} cannot move to ${printTarget(to)}: ${reason}.`));
}

function isInside(module: ModuleInstanceAddress, { address }: StoredObject): boolean {
  return compareModules(module, address.module.slice(0, module.length)) === 0;
}

function moduleMoves(state: State, from: TargetAddress, to: TargetAddress): readonly ObjectMove[] {
  if (to.resource) throw cannotMove(from, to, 'a module can only become a module');
  return [...state.objects.values()]
    .filter((object) => isInside(from.module, object))
    .map((object) => ({
      object,
      to: { ...object.address, module: [...to.module, ...object.address.module.slice(from.module.length)] },
    }));
}

function resourceMoves(
  state: State,
  from: TargetAddress,
  was: ResourceAddress,
  to: TargetAddress,
): readonly ObjectMove[] {
  const { module, resource } = to;
  if (!resource) throw cannotMove(from, to, 'write the name of the resource after the module');
  if (resource.mode !== was.mode || resource.type !== was.type) throw cannotMove(from, to, 'their types differ');
  const matches = [...state.objects.values()].filter(({ address }) => targetContains(from, address));
  const instance = matches.filter(({ address }) => address.key.kind === from.key.kind);
  if (instance.length > 0) return instance.map((object) => ({ object, to: { module, resource, key: to.key } }));
  if (matches.length > 0 && to.key.kind !== 'single')
    throw cannotMove(from, to, 'it has several instances, and that is one');
  return matches.map((object) => ({ object, to: { module, resource, key: object.address.key } }));
}

export function findMoves(state: State, from: TargetAddress, to: TargetAddress): readonly ObjectMove[] {
  const moves = from.resource ? resourceMoves(state, from, from.resource, to) : moduleMoves(state, from, to);
  if (moves.length === 0) throw notInState(printTarget(from));
  return moves;
}

/** A dependency on the old name could make a cycle with the new one. The next apply records them afresh. */
function forgetDependencies(state: State, { module, resource }: TargetAddress): State {
  const path = pathOf(module);
  const block = resource && printBlock({ module: path, resource });
  // Other instances of a keyed module stay where they are, and so does what depends on them.
  const wholeModule = !resource && module.every(({ key }) => key.kind === 'single');
  const isStale = (name: string): boolean =>
    name === block || (wholeModule && name.startsWith(`${printModulePath(path)}.`));
  const dependents = [...state.objects.values()].filter(
    (object) => !object.deposed && object.dependencies.some(isStale),
  );
  return withObjects(
    state,
    dependents.map((object) => ({ ...object, dependencies: [] })),
  );
}

/** `state` no longer holds the moving objects. */
export function receiveMoves(
  state: State,
  moves: readonly ObjectMove[],
  from: TargetAddress,
  to: TargetAddress,
): State {
  const present = [...state.objects.values()];
  // Merging a whole resource or module into another would have the next plan destroy what does not fit its block.
  const movesWhole = !to.resource || moves.some(({ object }) => object.address.key.kind !== from.key.kind);
  const holds = ({ address }: StoredObject): boolean =>
    to.resource ? targetContains(to, address) : compareModules(to.module, address.module) === 0;
  if (movesWhole && present.some(holds)) throw cannotMove(from, to, `the state already has ${printTarget(to)}`);
  const taken = new Set(present.map(({ address }) => printInstance(address)));
  const providers = new Map(present.map((object) => [printBlock(blockOf(object.address)), object.provider]));
  const arrivals = moves.map(({ object, to: address }) => {
    if (taken.has(printInstance(address)))
      throw cannotMove(from, to, `the state already has ${printInstance(address)}`);
    // All instances of a resource share one provider configuration.
    const shared = to.resource && providers.get(printBlock(blockOf(address)));
    return { ...object, address, provider: shared ? { ...shared, key: object.provider.key } : object.provider };
  });
  return forgetDependencies(withObjects(state, arrivals), from);
}
