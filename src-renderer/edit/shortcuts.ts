// Keys that act on the selected nodes. The clipboard holds plain HCL, so it works with any editor.
import { useChoices } from '../canvas/state/choices.ts';
import { useSelection } from '../selection/store.ts';
import { copy, duplicate, paste } from './actions.ts';
import { askToRename } from './refactorings.ts';

function isForText({ target }: Event): boolean {
  return target instanceof Element && target.closest('input, textarea, select, .cm-editor, [role=dialog]') !== null;
}

function onKeyDown(event: KeyboardEvent): void {
  const { selected } = useSelection.getState();
  const [first] = selected;
  if (first === undefined || isForText(event)) return;
  const command =
    (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey ? event.key.toLowerCase() : undefined;
  if (event.key === 'F2' && selected.length === 1) askToRename(first);
  else if (command === 'd') void duplicate(selected, useChoices.getState().scope);
  else if (command === 'c' && getSelection()?.isCollapsed !== false) void copy(selected);
  else return;
  event.preventDefault();
}

function onPaste(event: ClipboardEvent): void {
  const code = event.clipboardData?.getData('text/plain') ?? '';
  if (isForText(event) || code.trim() === '') return;
  event.preventDefault();
  void paste(code, useChoices.getState().scope);
}

/** Returns the function that stops listening. */
export function listenForEditKeys(): () => void {
  const listening = new AbortController();
  window.addEventListener('keydown', onKeyDown, { signal: listening.signal });
  window.addEventListener('paste', onPaste, { signal: listening.signal });
  return () => listening.abort();
}
