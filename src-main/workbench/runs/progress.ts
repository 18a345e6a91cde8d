// Follows an apply's events to know how far each object is.
import type { ObjectPlan } from '../../../shared/api/plan.ts';
import type { Progress, RunObject } from '../../../shared/api/runs.ts';
import type { EngineEvent } from '../../engine/context.ts';
import { objectKey } from '../../engine/state/state.ts';

interface Tracked {
  readonly object: ObjectPlan;
  /** A replacement has two. A move or an import alone has none. */
  stepsLeft: number;
  progress: Progress;
}

export class RunProgress {
  readonly #tracked: ReadonlyMap<string, Tracked>;

  constructor(objects: readonly ObjectPlan[]) {
    const steps = ({ kind }: ObjectPlan): number => (kind === 'replace' ? 2 : Number(kind !== 'unchanged'));
    this.#tracked = new Map(
      objects.map((object) => [object.key, { object, stepsLeft: steps(object), progress: { phase: 'waiting' } }]),
    );
  }

  get objects(): RunObject[] {
    return [...this.#tracked.values()].map(({ object, progress }) => ({ ...object, progress }));
  }

  observe(event: EngineEvent): void {
    if (event.kind === 'planned' || event.kind === 'provisioning') return;
    // The old half of a create-first replacement is destroyed under a deposed key that the plan did not have.
    const tracked = this.#tracked.get(objectKey(event)) ?? this.#tracked.get(objectKey({ address: event.address }));
    if (!tracked || tracked.progress.phase === 'failed') return;
    const { startedAt } = tracked.progress;
    if (event.kind === 'started') tracked.progress = { phase: 'running', startedAt: startedAt ?? Date.now() };
    else if (event.kind !== 'finished') tracked.progress = { phase: event.kind, startedAt, endedAt: Date.now() };
    else if (--tracked.stepsLeft <= 0) tracked.progress = { phase: 'done', startedAt, endedAt: Date.now() };
  }

  /** `stored` says whether a state was saved, which is all that a move or an import needs. */
  finish(succeeded: boolean, stored: boolean): void {
    for (const tracked of this.#tracked.values()) {
      const { phase, startedAt } = tracked.progress;
      if (phase !== 'waiting' && phase !== 'running') continue;
      const done = succeeded || (stored && tracked.stepsLeft === 0);
      tracked.progress = { phase: done ? 'done' : 'skipped', startedAt, endedAt: Date.now() };
    }
  }
}
