// An apply as the task bar and a notification show it. Other people may see those, so they hold only counts.
import { countIn, type RunView } from '../../shared/api/runs.ts';

const ENDINGS: Partial<Record<RunView['status'], string>> = {
  succeeded: 'Applied',
  failed: 'The apply failed',
  stopped: 'The apply was stopped',
};

export function fractionDone(run: RunView): number {
  return countIn(run, 'done', 'failed', 'skipped') / Math.max(run.objects.length, 1);
}

/** Undefined while the run is under way. */
export function describeEnd(run: RunView, project: string): { title: string; body: string } | undefined {
  const ending = ENDINGS[run.status];
  if (ending === undefined) return undefined;
  const others = (['failed', 'skipped'] as const).filter((phase) => countIn(run, phase) > 0);
  const body = ['done' as const, ...others].map((phase) => `${countIn(run, phase)} ${phase}`).join(', ');
  return { title: `${ending}: ${project}`, body };
}
