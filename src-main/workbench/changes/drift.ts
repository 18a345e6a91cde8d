import type { ResourceChange } from '../../engine/plan/plan.ts';
import type { Value } from '../../engine/values/value.ts';
import { isTrueDrift } from '../preview/review-marks.ts';

function withEmptiesOf(before: Value, after: Value): Value {
  if (before.kind === 'null' || after.kind === 'null') return isTrueDrift({ before, after }) ? before : after;
  if ('entries' in before && 'entries' in after) {
    const entries = [...before.entries].map(
      ([key, part]) => [key, withEmptiesOf(part, after.entries.get(key) ?? part)] as const,
    );
    return { ...before, entries: new Map(entries) };
  }
  if (before.kind !== 'list' || after.kind !== 'list') return before;
  return {
    ...before,
    elements: before.elements.map((part, index) => withEmptiesOf(part, after.elements[index] ?? part)),
  };
}

/** For showing. A null that the provider reads back as empty would hide what somebody has really changed. */
export function withoutNoise(drift: ResourceChange): ResourceChange {
  return { ...drift, before: withEmptiesOf(drift.before, drift.after) };
}
