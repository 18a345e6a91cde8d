// Which tab each pane shows, and whether the panes are shown at all.
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { useSelection } from '../selection/store.ts';

interface Panes {
  readonly left?: string;
  /** A file's name after `FILE_TAB`, or the id of a tool. */
  readonly bottom?: string;
  readonly inspector?: string;
  readonly diagramOnly?: boolean;
}

type Pane = 'left' | 'bottom' | 'inspector';

export const FILE_TAB = 'file:';

export const usePanes = create<Panes>(() => ({}));

export function toggleDiagramOnly(): void {
  usePanes.setState(({ diagramOnly }) => ({ diagramOnly: !diagramOnly }));
}

export function showTab(pane: Pane, tab: string | undefined): void {
  usePanes.setState({ [pane]: tab, diagramOnly: false });
}

/** Shows a tab for someone at the keyboard: the focus goes to its first field, or else to the tab's content. */
export function focusTab(pane: Pane, tab = usePanes.getState()[pane]): void {
  flushSync(() => showTab(pane, tab));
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
  if (shown && shown !== previous.shown) usePanes.setState({ bottom: FILE_TAB + shown.file });
});
