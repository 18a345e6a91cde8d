// Whether a later value keeps the promise of a plan: unknowns may be filled in, and nothing else may change.
import { withEmptyBlocks } from '../provider/empty-value.ts';
import type { BlockSchema } from '../provider/schema.ts';
import { identical } from '../values/equality.ts';
import { elementsOf, entriesOf, isWhollyKnown } from '../values/inspect.ts';
import { unmarkDeep } from '../values/marks.ts';
import type { Path } from '../values/path.ts';
import { mayBecome } from '../values/refinements.ts';
import { conformsTo } from '../values/type-relations.ts';
import type { Value, ValueOf } from '../values/value.ts';
import { childPath, fault } from './plan-validity.ts';
import { childAt } from './proposed.ts';

/** Members with unknowns may turn out equal, so a set can shrink, but each member must have its counterpart. */
function setFaults(planned: ValueOf<'set'>, actual: Value, path: Path): string[] {
  const members = elementsOf(actual);
  if (members.length > planned.elements.length) return fault(path, 'has gained members');
  const pairs = (before: Value, after: Value): boolean => faultsAt(before, after, path).length === 0;
  const arePaired =
    planned.elements.every((before) => members.some((after) => pairs(before, after))) &&
    members.every((after) => planned.elements.some((before) => pairs(before, after)));
  return arePaired ? [] : fault(path, 'has other members than planned');
}

function faultsAt(planned: Value, actual: Value, path: Path): string[] {
  if (planned.kind === 'unknown') {
    if (actual.kind === 'unknown') return [];
    const fits = actual.kind === 'null' || conformsTo(actual.type, planned.type);
    return fits && mayBecome(planned, actual) ? [] : fault(path, 'is outside what the plan allowed');
  }
  // A null without a type promises nothing.
  if (planned.type.kind === 'dynamic') return [];
  if (actual.kind === 'unknown') return fault(path, 'was known, but now is not');
  if (planned.kind === 'null') return actual.kind === 'null' ? [] : fault(path, 'was null, but now has a value');
  if (actual.kind === 'null') return fault(path, 'had a value, but now is null');
  if (isWhollyKnown(planned) && identical(planned, actual)) return [];
  if (planned.kind !== actual.kind || !('elements' in planned || 'entries' in planned))
    return fault(path, 'has changed');
  if (planned.kind === 'set') return setFaults(planned, actual, path);
  const keysOf = (value: Value): (string | number)[] => [...elementsOf(value).keys(), ...entriesOf(value).keys()];
  return [...new Set([...keysOf(planned), ...keysOf(actual)])].flatMap((key) => {
    const [before, after] = [childAt(planned, key), childAt(actual, key)];
    // The keys inside a secret are secret too.
    const at = planned.marks === 0 ? childPath(path, planned, key) : path;
    if (before && after) return faultsAt({ ...before, marks: before.marks | planned.marks }, after, at);
    return fault(at, before ? 'has vanished' : 'has appeared');
  });
}

export function brokenPromises(block: BlockSchema, planned: Value, actual: Value): string[] {
  return faultsAt(withEmptyBlocks(block, planned), withEmptyBlocks(block, unmarkDeep(actual)), []);
}
