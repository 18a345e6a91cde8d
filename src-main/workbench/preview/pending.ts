// A call that may not run yet is answered with this error. The planner goes on past it, and the view turns it into a mark.
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';

const SUMMARY = 'Waiting to run';

export function pending(what: string): Diagnostic {
  return error(SUMMARY, what);
}

export function isPending({ summary }: Diagnostic): boolean {
  return summary === SUMMARY;
}
