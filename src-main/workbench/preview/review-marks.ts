// What only a full plan can find, drift and a policy's verdicts, stays on the preview's nodes for as long as it holds.
import type { ObjectPlan } from '../../../shared/api/plan.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import type { ResourceChange } from '../../engine/plan/plan.ts';
import { objectKey } from '../../engine/state/state.ts';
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

export function marksOfReview({ saved, findings }: Reviewed): ReviewMarks {
  return { drift: saved.plan.drift.filter(({ action }) => action !== 'no-op'), findings };
}

/** Drift holds until the state changes, and a verdict only until anything does. */
export function marksThatHold(reviewed: Reviewed | undefined, loaded: LoadedProject, serial: number): ReviewMarks {
  if (reviewed?.saved.workspace !== loaded.workspace || reviewed.saved.stateVersion.serial !== serial)
    return NO_REVIEW_MARKS;
  const marks = marksOfReview(reviewed);
  const edited = marks.findings.length > 0 && changesSincePlan(reviewed.saved, loaded).length > 0;
  return edited ? { ...marks, findings: [] } : marks;
}

export function withReviewMarks(objects: readonly ObjectPlan[], { drift, findings }: ReviewMarks): ObjectPlan[] {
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
