// What only a full plan can find, drift and a policy's verdicts, stays on the preview's nodes for as long as it holds.
import type { ObjectPlan } from '../../../shared/api/plan.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import type { ResourceChange } from '../../engine/plan/plan.ts';
import { objectKey } from '../../engine/state/state.ts';
import { identical } from '../../engine/values/equality.ts';
import type { Value } from '../../engine/values/value.ts';
import { changesSincePlan } from '../../operations/planned-project.ts';
import type { SavedPlan } from '../../operations/saved-plan.ts';
import type { LoadedProject } from '../project.ts';

export interface Reviewed {
  readonly saved: SavedPlan;
  /** From the policy. */
  readonly findings: readonly Diagnostic[];
}

export interface ReviewMarks {
  readonly drift: readonly ResourceChange[];
  readonly findings: readonly Diagnostic[];
}

export const NO_REVIEW_MARKS: ReviewMarks = { drift: [], findings: [] };

function isEmpty(value: Value): boolean {
  if (value.kind === 'string') return value.value === '';
  if ('elements' in value) return value.elements.length === 0;
  return 'entries' in value ? value.entries.size === 0 : value.kind === 'null';
}

function alike(left: Value, right: Value): boolean {
  if (identical(left, right) || (isEmpty(left) && isEmpty(right))) return true;
  if ('elements' in left && 'elements' in right) {
    const others = right.elements;
    return (
      left.elements.length === others.length && left.elements.every((part, index) => alike(part, others[index] ?? part))
    );
  }
  if (!('entries' in left && 'entries' in right) || left.entries.size !== right.entries.size) return false;
  return [...left.entries].every(([key, part]) => {
    const other = right.entries.get(key);
    return other !== undefined && alike(part, other);
  });
}

/** Many providers store null for what is not set, and read it back as empty. Nobody has changed such an object. */
export function isTrueDrift({ before, after }: Pick<ResourceChange, 'before' | 'after'>): boolean {
  return !alike(before, after);
}

export function marksOfReview({ saved, findings }: Reviewed): ReviewMarks {
  return { drift: saved.plan.drift.filter(isTrueDrift), findings };
}

/** Drift holds until the state changes, and a verdict only until anything does. */
export function marksThatHold(reviewed: Reviewed | undefined, loaded: LoadedProject, serial: number): ReviewMarks {
  if (reviewed?.saved.workspace !== loaded.workspace || reviewed.saved.stateVersion.serial !== serial)
    return NO_REVIEW_MARKS;
  const marks = marksOfReview(reviewed);
  const edited = marks.findings.length > 0 && changesSincePlan(reviewed.saved, loaded).length > 0;
  return edited ? { ...marks, findings: [] } : marks;
}

export function withReviewMarks(
  objects: readonly ObjectPlan[],
  { drift, findings }: ReviewMarks,
): readonly ObjectPlan[] {
  if (drift.length + findings.length === 0) return objects;
  const drifted = new Set(drift.map(objectKey));
  const about = (wanted: Diagnostic['severity']): Set<string | undefined> =>
    new Set(findings.filter(({ severity }) => severity === wanted).map(({ address }) => address));
  const [denied, warned] = [about('error'), about('warning')];
  return objects.map((object) => ({
    ...object,
    ...(drifted.has(object.key) && { drifted: true }),
    ...(warned.has(object.address) && { policy: 'warned' }),
    ...(denied.has(object.address) && { policy: 'denied' }),
  }));
}
