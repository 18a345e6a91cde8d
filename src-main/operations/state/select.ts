// Finds the objects that an address on the command line means.
import {
  compareInstances,
  printInstance,
  targetContains,
  type TargetAddress,
} from '../../../shared/address/instance.ts';
import { parseTarget } from '../../../shared/address/parse.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { objectKey, type State, type StoredObject } from '../../engine/state/state.ts';

export function readTarget(text: string): TargetAddress {
  const target = parseTarget(text);
  if (target) return target;
  const advice = `A key needs its quotes, so quote the whole address for the shell: 'aws_subnet.this["a"]'.`;
  throw new Refusal(error('Invalid address', `${text} is not the address of a resource or a module. ${advice}`));
}

export function notInState(text: string): Refusal {
  return new Refusal(
    error('Not in the state', `Nothing in the state matches ${text}. "groundplan state list" shows what is there.`),
  );
}

/** In the order of the addresses, each of which has to match something. No address at all means everything. */
export function selectObjects(state: State, addresses: readonly string[]): readonly StoredObject[] {
  const all = [...state.objects.values()].toSorted((left, right) => compareInstances(left.address, right.address));
  if (addresses.length === 0) return all;
  const matches = addresses.flatMap((text) => {
    const target = readTarget(text);
    const found = all.filter(({ address }) => targetContains(target, address));
    if (found.length === 0) throw notInState(text);
    return found;
  });
  return [...new Set(matches)];
}

export function instanceNames(objects: readonly StoredObject[]): readonly string[] {
  return [...new Set(objects.map(({ address }) => printInstance(address)))];
}

export function idOf({ attributes }: StoredObject): unknown {
  return typeof attributes === 'string' ? (JSON.parse(attributes) as { id?: unknown } | null)?.id : attributes.id;
}

export function withoutObjects(state: State, removed: readonly StoredObject[]): State {
  const objects = new Map(state.objects);
  for (const object of removed) objects.delete(objectKey(object));
  return { ...state, objects };
}

export function withObjects(state: State, added: readonly StoredObject[]): State {
  return {
    ...state,
    objects: new Map([...state.objects, ...added.map((object) => [objectKey(object), object] as const)]),
  };
}
