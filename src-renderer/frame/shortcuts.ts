import { redo, settle, undo, useDocuments } from '../documents/store.ts';
import { usePlan } from '../plan/store.ts';
import { isUnderWay } from '../../shared/api/runs.ts';

/** Dialogs and search boxes hold no project text, so their fields keep the browser's own undo. */
function hasOwnUndo(target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  const isField = target.matches('input, textarea') && target.closest('[data-project-text]') === null;
  return isField || target.closest('[role=dialog]') !== null;
}

function actionFor(event: KeyboardEvent): (() => Promise<void>) | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  const key = event.key.toLowerCase();
  if (key === 's') return settle;
  if (hasOwnUndo(event.target)) return undefined;
  if (key === 'z') return event.shiftKey ? redo : undo;
  return key === 'y' ? redo : undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const action = event.defaultPrevented ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  void action();
}

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  const unsettled = [...useDocuments.getState().open.values()].some((document) => document.unsettled);
  if (unsettled || isUnderWay(usePlan.getState().run)) event.preventDefault();
}

/** Returns the function that stops listening. */
export function listenToWindow(): () => void {
  const listening = new AbortController();
  window.addEventListener('keydown', onKeyDown, { signal: listening.signal });
  window.addEventListener('beforeunload', askBeforeLeaving, { signal: listening.signal });
  return () => listening.abort();
}
