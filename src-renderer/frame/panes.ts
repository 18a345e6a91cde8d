// Which tab each pane shows.
import { create } from 'zustand';
import { useSelection } from '../selection/store.ts';

interface Panes {
  readonly left?: string;
  /** A file's name after `FILE_TAB`, or the id of a tool. */
  readonly bottom?: string;
  readonly inspector?: string;
}

export const FILE_TAB = 'file:';

export const usePanes = create<Panes>(() => ({}));

export function showTab(pane: keyof Panes, tab: string): void {
  usePanes.setState({ [pane]: tab });
}

useSelection.subscribe(({ shown }, previous) => {
  if (shown && shown !== previous.shown) showTab('bottom', FILE_TAB + shown.file);
});
