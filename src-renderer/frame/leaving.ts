import { isUnderWay } from '../../shared/api/runs.ts';
import { useDocuments } from '../documents/store.ts';
import { usePlan } from '../plan/store.ts';

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  const unsettled = [...useDocuments.getState().open.values()].some((document) => document.unsettled);
  if (unsettled || isUnderWay(usePlan.getState().run)) event.preventDefault();
}

/** Has the browser ask before a tab with work under way is closed. Returns the function that stops this. */
export function guardLeaving(): () => void {
  window.addEventListener('beforeunload', askBeforeLeaving);
  return () => window.removeEventListener('beforeunload', askBeforeLeaving);
}
