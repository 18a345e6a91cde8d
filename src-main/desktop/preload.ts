// All that the page can reach of Electron: one call and one stream of events.
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { EventMessage, Transport } from '../../shared/api/transport.ts';
import { IPC_CALL, IPC_DROP, IPC_EVENT } from './ipc-names.ts';

/** The little of the page that this script uses; the main process is compiled without the DOM's types. */
interface PageDragEvent {
  readonly dataTransfer: { readonly types: readonly string[]; readonly files: Iterable<File> } | null;
  readonly target: { closest(selector: string): unknown };
  preventDefault(): void;
  stopPropagation(): void;
}
declare function addEventListener(type: string, listener: (event: PageDragEvent) => void, capture: boolean): void;

const PLAN_OR_STATE = /(?<!\.tf|\.tofu|\.tfvars)\.json$|\.tfstate\b/;

const transport: Transport = {
  send: (call) => ipcRenderer.invoke(IPC_CALL, call),
  async listen(listener) {
    ipcRenderer.on(IPC_EVENT, (_event, message: EventMessage) => listener(message));
  },
};

/** Takes drags of files away from the page, where the code pane would paste their contents. */
function takeFiles(event: PageDragEvent): File[] {
  if (!event.dataTransfer?.types.includes('Files')) return [];
  event.preventDefault();
  event.stopPropagation();
  return [...event.dataTransfer.files];
}

/** The canvas shows a plan or a state that was made elsewhere. */
function isForCanvas({ dataTransfer, target }: PageDragEvent): boolean {
  const [file] = dataTransfer?.files ?? [];
  return file !== undefined && PLAN_OR_STATE.test(file.name) && target.closest('.react-flow') !== null;
}

function onDrop(event: PageDragEvent): void {
  if (isForCanvas(event)) return;
  const [file] = takeFiles(event);
  if (file) ipcRenderer.send(IPC_DROP, webUtils.getPathForFile(file));
}

contextBridge.exposeInMainWorld('groundplan', transport);
addEventListener('dragover', takeFiles, true);
addEventListener('drop', onDrop, true);
