// What each command does.
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { CommandId } from '../../shared/api/commands.ts';
import { attempt } from '../api/client.ts';
import { tidy } from '../canvas/state/arrangement.ts';
import { choose, useChoices } from '../canvas/state/choices.ts';
import { useScene } from '../canvas/state/scene.ts';
import { showDialog } from '../controls/shown-dialog.tsx';
import { flushTyping, redo, settle, undo } from '../documents/store.ts';
import { askForNewFile } from '../edit/refactorings.ts';
import { focusCode, focusTab, toggleDiagramOnly } from '../frame/panes.ts';
import { ImportDialog } from '../inspection/import-dialog.tsx';
import { notify } from '../notices/store.ts';
import { closeProject } from '../project/store.ts';
import { startReview } from '../review/store.ts';
import { initialise } from '../runs/init-store.ts';
import { focusSearch } from '../search/search.tsx';
import { StateDialog } from '../state/state-dialog.tsx';
import { EmptyProjectDialog } from '../welcome/new-project-dialog.tsx';
import { ChoicesDialog } from '../workspaces/choices-dialog.tsx';
import { DeleteWorkspaceDialog, NewWorkspaceDialog } from '../workspaces/workspace-dialogs.tsx';
import { CommandPalette } from './command-palette.tsx';
import { FileChooser } from './file-chooser.tsx';

async function tidyDiagram(): Promise<void> {
  const { scene } = useScene.getState();
  if (scene) await tidy(scene);
}

const ACTIONS: Readonly<Record<CommandId, () => unknown>> = {
  showCommands: () => showDialog(CommandPalette, { onRun: runCommand }),
  newProject: () => showDialog(EmptyProjectDialog),
  newFile: askForNewFile,
  save: settle,
  closeProject: () => flushTyping().then(() => closeProject()),
  undo,
  redo,
  find: focusSearch,
  goToFile: () => showDialog(FileChooser),

  showPalette: () => focusTab('left', 'add'),
  showOutline: () => focusTab('left', 'outline'),
  showRuns: () => focusTab('left', 'runs'),
  showInspector: () => focusTab('inspector'),
  showCode: focusCode,
  showProblems: () => focusTab('bottom', 'problems'),
  showLog: () => focusTab('bottom', 'log'),
  showConsole: () => focusTab('bottom', 'console'),
  showTests: () => focusTab('bottom', 'tests'),
  diagramOnly: toggleDiagramOnly,
  changesOnly: () => choose({ changesOnly: !useChoices.getState().changesOnly }),
  tidy: tidyDiagram,

  review: () => startReview({ mode: 'normal' }),
  checkDrift: () => startReview({ mode: 'refresh-only' }),
  importObject: () => showDialog(ImportDialog),
  destroy: () => startReview({ mode: 'destroy' }),
  initialise: () => initialise(),
  upgrade: () => initialise({ upgrade: true }),
  readAgain: () => attempt('retryPreview', {}),
  newWorkspace: () => showDialog(NewWorkspaceDialog),
  deleteWorkspace: () => showDialog(DeleteWorkspaceDialog),
  chooseVariables: () => showDialog(ChoicesDialog),
  showState: () => showDialog(StateDialog),
  distrust: () => attempt('trustProject', { trusted: false }),
};

export function runCommand(id: CommandId): void {
  Promise.resolve(ACTIONS[id]()).catch((thrown: unknown) => notify(diagnosticsOf(thrown)));
}
