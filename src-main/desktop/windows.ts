// The app's windows: one for each project.
import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { dialog } from 'electron';
import { messageOf } from '../../shared/diagnostic.ts';
import { realFolder } from '../host/folders.ts';
import type { Host } from '../host/host.ts';
import { openWindow, type AppWindow, type WindowOwner } from './window.ts';

export interface Windows {
  /** The one that had the focus last. */
  readonly current: () => AppWindow | undefined;
  /** Shows a folder, the folder of a file, or the welcome page. A new window gets the given environment. */
  readonly open: (path: string | undefined, environment: Promise<NodeJS.ProcessEnv>) => Promise<void>;
}

function folderAt(path: string): Promise<string> {
  return realFolder(statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path);
}

export function createWindows(host: Host, listeners: Pick<WindowOwner, 'onChange' | 'onStaysOpen'>): Windows {
  /** In the order in which they had the focus. */
  const windows = new Set<AppWindow>();
  const current = (): AppWindow | undefined => [...windows].at(-1);

  function showElsewhere(folder: string, asking?: AppWindow): boolean {
    const native = [...windows].find((window) => window !== asking && window.folder() === folder)?.native;
    if (native?.isMinimized()) native.restore();
    native?.show();
    return native !== undefined;
  }

  function add(folder: string | undefined, environment: Promise<NodeJS.ProcessEnv>): void {
    const window = openWindow(host, owner, environment, folder);
    windows.add(window);
    window.native.on('focus', () => {
      windows.delete(window);
      windows.add(window);
      listeners.onChange();
    });
    window.native.once('closed', () => {
      windows.delete(window);
      listeners.onChange();
    });
  }

  function show(folder: string, environment: Promise<NodeJS.ProcessEnv>): void {
    if (showElsewhere(folder)) return;
    const front = current();
    const isFree = front?.environment === environment && !front.folder() && !front.native.webContents.isLoading();
    if (isFree) front.tell('openFolder', folder);
    else add(folder, environment);
  }

  async function open(path: string | undefined, environment: Promise<NodeJS.ProcessEnv>): Promise<void> {
    if (path === undefined) return add(undefined, environment);
    try {
      show(await folderAt(path), environment);
    } catch (thrown) {
      if (windows.size === 0) add(undefined, environment);
      void dialog.showMessageBox({ type: 'error', message: `Cannot open ${path}`, detail: messageOf(thrown) });
    }
  }

  const owner: WindowOwner = {
    ...listeners,
    showElsewhere,
    onDrop: (path, target) => void open(path, target.environment),
  };
  return { current, open };
}
