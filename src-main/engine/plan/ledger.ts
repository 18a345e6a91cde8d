// What a planning walk has found out so far.
import {
  blockOf,
  printBlock,
  printInstance,
  printKey,
  printModuleInstance,
  SINGLE,
  type InstanceAddress,
  type InstanceKey,
} from '../../../shared/address/instance.ts';
import { groupBy } from '../../../shared/collections.ts';
import type { EngineContext } from '../context.ts';
import { objectsByBlock } from '../objects/from-state.ts';
import { loadObject, refreshObject, toStored, type LiveObject } from '../objects/stored.ts';
import type { Subject } from '../objects/subject.ts';
import { objectKey, type ObjectAddress, type StoredObject } from '../state/state.ts';
import { identical } from '../values/equality.ts';
import type { Moves } from './moves.ts';
import { isReplace, type ResourceChange } from './plan.ts';

export interface PlannedChange {
  readonly change: ResourceChange;
  /** Resources that the object depended on when it was last applied. Missing for a new one. */
  readonly recorded?: readonly string[];
  /** Its old object is destroyed after its users have moved on, not before. */
  readonly createBeforeDestroy: boolean;
}

export interface ResourceChanges {
  readonly byKey: ReadonlyMap<string, ResourceChange>;
  readonly anyUpdated: boolean;
}

export function isUpdated({ action }: ResourceChange): boolean {
  return action === 'update' || isReplace(action);
}

function byResource(planned: readonly PlannedChange[]): ReadonlyMap<string, ResourceChanges> {
  const current = planned.map(({ change }) => change).filter(({ deposed }) => deposed === undefined);
  const groups = groupBy(current, ({ address }) => printInstance({ ...address, key: SINGLE }));
  return new Map(
    [...groups].map(([resource, changes]) => {
      const byKey = new Map(changes.map((change) => [printKey(change.address.key), change]));
      return [resource, { byKey, anyUpdated: changes.some(isUpdated) }];
    }),
  );
}

export class Ledger {
  /** Becomes the plan's prior state. */
  readonly objects: Map<string, StoredObject>;
  /** The objects as they were stored, at their addresses after the moves. */
  readonly storedByBlock: ReadonlyMap<string, readonly StoredObject[]>;
  readonly planned: PlannedChange[] = [];
  readonly drift: ResourceChange[] = [];
  /** Objects that have been moved to another type, by `objectKey`. */
  readonly #converted = new Set<string>();
  readonly #previous: Moves['previous'];
  readonly #observe: EngineContext['observe'];
  /** By block: the module instances in which it has something to do. */
  readonly #pending = new Map<string, Set<string>>();
  readonly #byBlock = new Map<string, PlannedChange[]>();
  /** By block, then by printed resource. Made when a trigger asks. */
  readonly #indexes = new Map<string, ReadonlyMap<string, ResourceChanges>>();

  constructor({ objects, previous }: Pick<Moves, 'objects' | 'previous'>, observe: EngineContext['observe']) {
    this.objects = new Map(objects.map((object) => [objectKey(object), object]));
    this.storedByBlock = objectsByBlock(objects);
    this.#previous = previous;
    this.#observe = observe;
  }

  previousAddress(address: InstanceAddress): InstanceAddress | undefined {
    return this.#previous.size > 0 ? this.#previous.get(printInstance(address)) : undefined;
  }

  store(subject: Subject, object: LiveObject): void {
    this.objects.set(objectKey(subject), toStored(subject, object));
  }

  drop(object: ObjectAddress): void {
    this.objects.delete(objectKey(object));
  }

  /** Upgrades an object, refreshes it if asked, and notes any drift. Its value is null if it is gone. */
  async bringUpToDate(subject: Subject, stored: StoredObject, refresh: boolean): Promise<LiveObject | undefined> {
    const { address, deposed, providerAddress: provider } = subject;
    const previousAddress = this.previousAddress(address);
    const changesType = previousAddress !== undefined && previousAddress.resource.type !== address.resource.type;
    // A destroy loads an object twice if a provider is configured from it.
    const loaded = await loadObject(
      subject,
      stored,
      this.#converted.has(objectKey(subject)) ? undefined : previousAddress,
    );
    const object = loaded && refresh ? await refreshObject(subject, loaded) : loaded;
    if (!loaded || !object) return undefined;
    if (changesType) this.#converted.add(objectKey(subject));
    if (object.value.kind === 'null') this.drop(subject);
    else this.store(subject, object);

    const isSame = identical(loaded.value, object.value);
    if (deposed === undefined && !changesType && (!isSame || previousAddress)) {
      const action = isSame ? 'no-op' : object.value.kind === 'null' ? 'delete' : 'update';
      this.drift.push({
        address,
        previousAddress,
        provider,
        action,
        before: loaded.value,
        after: object.value,
        replacePaths: [],
      });
    }
    return object;
  }

  add(planned: PlannedChange, block = printBlock(blockOf(planned.change.address))): void {
    const { change } = planned;
    this.planned.push(planned);
    if (!this.#byBlock.get(block)?.push(planned)) this.#byBlock.set(block, [planned]);
    this.#indexes.delete(block);
    this.#observe({ kind: 'planned', change });
    if (change.action === 'no-op') return;
    const modules = this.#pending.get(block) ?? new Set<string>();
    this.#pending.set(block, modules.add(printModuleInstance(change.address.module)));
  }

  plannedIn(block: string): readonly PlannedChange[] {
    return this.#byBlock.get(block) ?? [];
  }

  /** Whether a block has changes; with `module`, only those in that module instance count. */
  hasPending(block: string, module?: string): boolean {
    const modules = this.#pending.get(block);
    return modules !== undefined && (module === undefined || modules.has(module));
  }

  changesOf(resource: Omit<InstanceAddress, 'key'>): ResourceChanges | undefined {
    const address = { ...resource, key: SINGLE };
    const block = printBlock(blockOf(address));
    const index = this.#indexes.get(block) ?? byResource(this.plannedIn(block));
    this.#indexes.set(block, index);
    return index.get(printInstance(address));
  }

  changeOf(resource: Omit<InstanceAddress, 'key'>, key: InstanceKey): ResourceChange | undefined {
    return this.changesOf(resource)?.byKey.get(printKey(key));
  }
}
