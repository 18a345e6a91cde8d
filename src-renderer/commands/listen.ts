// Shortcuts, and what the desktop app asks of its page.
import { COMMAND_IDS, COMMANDS, isAvailable, stageOf, type CommandId } from '../../shared/api/commands.ts';
import { onEvent } from '../api/client.ts';
import { openProject, useProject } from '../project/store.ts';
import { keysOf } from './keys.ts';

const SHORTCUTS = new Map<string, CommandId>([
  ...COMMAND_IDS.flatMap((id) => (COMMANDS[id].keys === undefined ? [] : [[COMMANDS[id].keys, id] as const])),
  ['Y', 'redo'],
]);

function isDialogOpen(): boolean {
  return document.querySelector('[role=dialog]') !== null;
}

/** Dialogs and search boxes hold no project text, so their fields keep the browser's own undo. */
function isForField(id: CommandId): boolean {
  if (id !== 'undo' && id !== 'redo') return false;
  const focused = document.activeElement;
  const isPlainField = focused?.matches('input, textarea') && focused.closest('[data-project-text]') === null;
  return isPlainField || isDialogOpen() || useProject.getState().view === undefined;
}

export function listenForCommands(run: (id: CommandId) => void): void {
  function runIfAvailable(id: CommandId): void {
    if (isAvailable(id, stageOf(useProject.getState().view)) && (id === 'save' || !isDialogOpen())) run(id);
  }

  window.addEventListener('keydown', (event) => {
    const id = SHORTCUTS.get(keysOf(event) ?? '');
    if (id === undefined || event.defaultPrevented || isForField(id)) return;
    // This also keeps the key from the desktop app's menu, which would run the command again.
    event.preventDefault();
    runIfAvailable(id);
  });
  onEvent('command', (id) => (isForField(id) ? document.execCommand(id) : runIfAvailable(id)));
  onEvent('openFolder', (folder) => void openProject(folder));
}
