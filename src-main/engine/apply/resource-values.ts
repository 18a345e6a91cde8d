// Gives a resource its instances, and the values of those that the apply does not touch.
import { printInstance } from '../../../shared/address/instance.ts';
import type { Repeat } from '../evaluate/expansion.ts';
import type { InstanceValues } from '../evaluate/instance-values.ts';
import type { ModuleInstance } from '../evaluate/module-instance.ts';
import type { NodeOf } from '../graph/node.ts';
import { forEachInstance, objectsByBlock, openEphemerals, setValuesFrom } from '../objects/from-state.ts';
import { storedValue } from '../objects/stored.ts';
import { addressAt } from '../objects/subject.ts';
import type { Plan, ResourceChange } from '../plan/plan.ts';
import type { Run } from '../run/run.ts';
import type { StoredObject } from '../state/state.ts';
import { UNKNOWN, type Value } from '../values/value.ts';

export interface Slot {
  readonly place: { readonly module: ModuleInstance; readonly repeat: Repeat };
  readonly values: InstanceValues;
}

export class ResourceValues {
  /** The instances that are declared now, by printed address. */
  readonly slots = new Map<string, Slot>();
  readonly #run: Run;
  readonly #plan: Plan;
  readonly #changes: ReadonlyMap<string, ResourceChange>;
  readonly #stored: ReadonlyMap<string, readonly StoredObject[]>;

  constructor(run: Run, plan: Plan) {
    this.#run = run;
    this.#plan = plan;
    const current = plan.changes.filter(({ deposed }) => deposed === undefined);
    this.#changes = new Map(current.map((change) => [printInstance(change.address), change]));
    this.#stored = objectsByBlock(plan.priorState.objects.values());
  }

  evaluate(node: NodeOf<'resource'>): Promise<boolean> {
    const run = this.#run;
    const { mode, type } = node.resource.address;
    if (mode === 'ephemeral') return openEphemerals(run, node, () => false);
    return run.collect(node.id, async () => {
      const objects = this.#stored.get(node.id) ?? [];
      const schemas = objects.length > 0 ? await run.context.providers.schema(node.resource.provider) : undefined;
      const schema = schemas?.[mode].get(type);
      const valueOf = (stored: StoredObject | undefined): Value | undefined =>
        stored && schema && storedValue(schema, stored);
      if (this.#plan.options.mode === 'normal') return this.#expand(node, valueOf);
      setValuesFrom(
        run.evaluation.instancesOf(node.module),
        node,
        objects,
        (index) => valueOf(objects[index]) ?? UNKNOWN,
      );
      return true;
    });
  }

  #expand(
    node: NodeOf<'resource'>,
    valueOf: (stored: StoredObject | undefined) => Value | undefined,
  ): Promise<boolean> {
    const { checks } = this.#run.evaluation;
    return forEachInstance(this.#run, node, (place, values) => {
      const address = printInstance(addressAt(node, place));
      const change = this.#changes.get(address);
      const value = change ? change.after : valueOf(this.#plan.priorState.objects.get(address));
      this.slots.set(address, { place, values });
      if (value) {
        values.set(place.repeat.key, value);
        checks.expect(node, [address]);
      }
      return Promise.resolve(true);
    });
  }
}
