// Which changes made outside may be the cause of something in the plan.
import { printInstance } from '../../../shared/address/instance.ts';
import { append } from '../../../shared/collections.ts';
import type { Plan, ResourceChange } from '../../engine/plan/plan.ts';
import { identical } from '../../engine/values/equality.ts';
import { valueAt } from '../../engine/values/inspect.ts';
import type { Path } from '../../engine/values/path.ts';
import { NULL, type Value } from '../../engine/values/value.ts';

/** Many providers read an unset collection back as an empty one, which is no news. */
function differsInSubstance(before: Value = NULL, after: Value = NULL): boolean {
  if (before.kind === 'object' && after.kind === 'object') {
    const names = [...before.entries.keys(), ...after.entries.keys()];
    return names.some((name) => differsInSubstance(before.entries.get(name), after.entries.get(name)));
  }
  const isBlank = (value: Value): boolean =>
    value.kind === 'null' ||
    ('elements' in value && value.elements.length === 0) ||
    (value.kind === 'map' && value.entries.size === 0);
  return !(isBlank(before) && isBlank(after)) && !identical(before, after);
}

export function relevanceOf(plan: Plan): (drift: ResourceChange) => boolean {
  const pathsRead = new Map<string, Path[]>();
  for (const { path, ...address } of plan.relevantAttributes) append(pathsRead, printInstance(address), path);
  const changing = new Set(
    plan.changes.filter(({ action }) => action !== 'no-op').map(({ address }) => printInstance(address)),
  );
  return ({ address, before, after }) => {
    const names = [address, { ...address, key: { kind: 'single' } as const }].map(printInstance);
    const differs = (path: Path): boolean => differsInSubstance(valueAt(before, path), valueAt(after, path));
    const paths = changing.has(printInstance(address)) ? [[]] : names.flatMap((name) => pathsRead.get(name) ?? []);
    return paths.some(differs);
  };
}
