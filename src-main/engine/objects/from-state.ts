// Gives resources the values that a state holds for them, for walks that plan nothing.
import {
  blockOf,
  printBlock,
  printInstance,
  printModuleInstance,
  printResource,
} from '../../../shared/address/instance.ts';
import { groupBy } from '../../../shared/collections.ts';
import type { Repeat } from '../evaluate/expansion.ts';
import { InstanceValues } from '../evaluate/instance-values.ts';
import type { ModuleInstance } from '../evaluate/module-instance.ts';
import type { NodeOf } from '../graph/node.ts';
import { allSucceed, type Run } from '../run/run.ts';
import type { StoredObject } from '../state/state.ts';
import type { Value } from '../values/value.ts';
import { addressAt, declaredSubject } from './subject.ts';
import { ephemeralValue } from './unmanaged.ts';

/** By the id of their resource's node. */
export function objectsByBlock(objects: Iterable<StoredObject>): ReadonlyMap<string, readonly StoredObject[]> {
  return groupBy(objects, ({ address }) => printBlock(blockOf(address)));
}

/** Sets a resource's values in every module instance from `objects`, whatever instances the block asks for. */
export function setValuesFrom(
  modules: readonly ModuleInstance[],
  { resource }: NodeOf<'resource'>,
  objects: readonly Pick<StoredObject, 'address' | 'deposed'>[],
  valueOf: (index: number) => Value,
): void {
  const current = [...objects.entries()].filter(([, { deposed }]) => deposed === undefined);
  const byModule = groupBy(current, ([, { address }]) => printModuleInstance(address.module));
  for (const module of modules) {
    const values = new InstanceValues(resource.repetition.kind);
    for (const [index, { address }] of byModule.get(module.printed) ?? []) values.set(address.key, valueOf(index));
    module.resources.set(printResource(resource.address), values);
  }
}

/** Expands a resource in every module instance, and works on each of its instances. */
export function forEachInstance(
  run: Run,
  node: NodeOf<'resource'>,
  work: (
    place: { readonly module: ModuleInstance; readonly repeat: Repeat },
    values: InstanceValues,
  ) => Promise<boolean>,
): Promise<boolean> {
  const { evaluation } = run;
  evaluation.checks.expect(node, []);
  const inModule = (module: ModuleInstance): Promise<boolean> =>
    run.collect(module.nameOf(printResource(node.resource.address)), async (diagnostics) => {
      const expanded = await evaluation.expandResource(node, module, diagnostics);
      if (!expanded) return evaluation.settings.phase === 'inspect';
      return allSucceed(expanded.repeats.map((repeat) => work({ module, repeat }, expanded.values)));
    });
  return allSucceed(evaluation.instancesOf(node.module).map(inModule));
}

/** `mustWait` says in which module instances the resource is left unopened. */
export function openEphemerals(
  run: Run,
  node: NodeOf<'resource'>,
  mustWait: (module: ModuleInstance) => boolean,
): Promise<boolean> {
  return forEachInstance(run, node, (place, values) =>
    run.attempt(printInstance(addressAt(node, place)), async (diagnostics) => {
      const subject = await declaredSubject(run, node, place, diagnostics);
      const value = subject && (await ephemeralValue(subject, mustWait(place.module)));
      if (value) values.set(place.repeat.key, value);
      return value !== undefined;
    }),
  );
}
