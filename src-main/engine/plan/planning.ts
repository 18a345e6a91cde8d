import type { GraphNode } from '../graph/node.ts';
import type { Run } from '../run/run.ts';
import type { EarlierResults } from './earlier-results.ts';
import type { Ledger } from './ledger.ts';
import type { PlanOptions } from './plan.ts';
import type { PlacedRemoval } from './refactoring-checks.ts';
import type { Selection } from './selection.ts';

/** One planning walk. */
export interface Planning {
  readonly run: Run;
  readonly options: PlanOptions;
  readonly ledger: Ledger;
  readonly selection: Selection;
  /** Resources that are replaced with `create_before_destroy`. */
  readonly createFirst: ReadonlySet<GraphNode>;
  readonly removals: readonly PlacedRemoval[];
  /** Printed addresses that -replace names. */
  readonly replace: ReadonlySet<string>;
  readonly earlier: EarlierResults | undefined;
}
