// How the user has chosen to look at the diagram.
import { create } from 'zustand';
import type { ChangeKind } from '../../../shared/api/plan.ts';
import { DEFAULT_VIEW, type ViewOptions } from '../../../shared/diagram/view/view.ts';
import { useSource } from './source.ts';

export interface Choices extends Omit<ViewOptions, 'only' | 'changed' | 'homes'> {
  readonly changesOnly: boolean;
  /** If there are any, only nodes with one of these changes are shown. */
  readonly actions: ReadonlySet<ChangeKind>;
  /** The node that the latest choice was made on. It keeps its place on the screen. */
  readonly pivot?: string;
}

const INITIAL: Choices = { ...DEFAULT_VIEW, changesOnly: false, actions: new Set() };

export const useChoices = create<Choices>(() => INITIAL);

useSource.subscribe((source, previous) => {
  if (source.visit !== previous.visit) useChoices.setState(INITIAL, true);
});

export function choose(change: Partial<Choices>): void {
  useChoices.setState({ revealed: new Set(), pivot: undefined, ...change });
}

export function toggled<Item>(items: ReadonlySet<Item>, item: Item): Set<Item> {
  const next = new Set(items);
  if (!next.delete(item)) next.add(item);
  return next;
}

export function setOpen(id: string, open: boolean): void {
  choose({ opened: new Map(useChoices.getState().opened).set(id, open), pivot: id });
}

export function toggleFolding(owner: string): void {
  choose({ unfolded: toggled(useChoices.getState().unfolded, owner), pivot: owner });
}

export function enterModule(scope: string): void {
  choose({ scope, focus: undefined });
}

export function clearFilters(): void {
  const { hiddenModules, hiddenProviders, actions } = INITIAL;
  choose({ hiddenModules, hiddenProviders, actions, changesOnly: false, focus: undefined });
}

/** What someone is working on keeps a node of its own, and does not fold away under their hands. */
export function keepRevealed(ids: readonly string[]): void {
  const { revealed } = useChoices.getState();
  if (ids.some((id) => !revealed.has(id))) useChoices.setState({ revealed: new Set([...revealed, ...ids]) });
}

export function isFiltered({ changesOnly, actions, focus, hiddenModules, hiddenProviders }: Choices): boolean {
  return changesOnly || focus !== undefined || actions.size + hiddenModules.size + hiddenProviders.size > 0;
}
