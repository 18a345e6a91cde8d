// Which tab each pane shows.
import { flushSync } from 'react-dom';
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

/** Shows a tab for someone at the keyboard: the focus goes to its first field, or else to the tab's content. */
export function focusTab(pane: keyof Panes, tab = usePanes.getState()[pane]): void {
  flushSync(() => usePanes.setState({ [pane]: tab }));
  requestAnimationFrame(() => {
    const holder = document.querySelector(`[data-pane=${pane}]`);
    const content = holder?.querySelector<HTMLElement>('[role=tabpanel][data-state=active]');
    const field = pane === 'inspector' ? undefined : content?.querySelector<HTMLElement>('input, .cm-content');
    (field ?? content ?? holder?.querySelector('button'))?.focus();
  });
}

/** The file that was last shown, or else the first. */
export function focusCode(): void {
  const { bottom } = usePanes.getState();
  focusTab('bottom', bottom?.startsWith(FILE_TAB) ? bottom : FILE_TAB + useSelection.getState().shown?.file);
}

useSelection.subscribe(({ shown }, previous) => {
  if (shown && shown !== previous.shown) showTab('bottom', FILE_TAB + shown.file);
});
