import { create } from 'zustand';
import type { SourceRange } from '../../shared/diagnostic.ts';

/** A view does not scroll to a selection that was made in it. */
export type SelectionOrigin = 'canvas' | 'code' | 'elsewhere';

interface SelectionStore {
  /** Node ids: printed block addresses such as `module.net.aws_vpc.main`, `module.net` or `var.region`. */
  readonly selected: readonly string[];
  /** One instance of the selected node, as a printed address. */
  readonly instance?: string;
  readonly origin: SelectionOrigin;
  /** What the code pane shows and highlights. */
  readonly shown?: SourceRange;
  /** The nodes on the path from a change back to its cause. */
  readonly lit: readonly string[];
}

export const useSelection = create<SelectionStore>(() => ({ selected: [], origin: 'elsewhere', lit: [] }));

export function select(selected: readonly string[], origin: SelectionOrigin = 'elsewhere', instance?: string): void {
  useSelection.setState({ selected, origin, instance, lit: [] });
}

export function showSource(shown: SourceRange): void {
  useSelection.setState({ shown });
}

export function light(lit: readonly string[]): void {
  useSelection.setState({ lit });
}
