import { create } from 'zustand';
import type { StateView, StoredStateView } from '../../shared/api/state.ts';
import { call, onEvent } from '../api/client.ts';

export const useStateView = create<{ readonly view: StateView | null }>(() => ({ view: null }));

onEvent('state', (view) => useStateView.setState({ view }));

export function useStoredState(): StoredStateView | undefined {
  return useStateView(({ view }) => (view?.kind === 'stored' ? view : undefined));
}

/** A plain init would stop at this, so the migration's bar stands in for init's. */
export function useNeedsMigration(): boolean {
  return useStateView(({ view }) => view?.kind === 'moved' && view.hasState);
}

export function checkState(): void {
  // A look that fails is shown as part of the state's view.
  if (useStateView.getState().view) call('checkState', {}).catch(() => undefined);
}

window.addEventListener('focus', checkState);
