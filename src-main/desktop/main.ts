// Electron's main process: it opens windows, and leaves the work to the host's engine processes.
import { join, resolve } from 'node:path';
import { app } from 'electron';
import { createHost } from '../host/host.ts';
import { dataFolder } from '../user-folders.ts';
import { declareScheme, servePage } from './page.ts';
import { openWindow } from './window.ts';

function folderArgument(): string | undefined {
  const operands = process.argv.slice(1).filter((word) => !word.startsWith('-'));
  // Run from a checkout, Electron's first operand is the app itself.
  const folder = operands[process.defaultApp ? 1 : 0];
  return folder === undefined ? undefined : resolve(folder);
}

function start(): void {
  const host = createHost(process.env);
  servePage();
  openWindow(host, folderArgument());
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void host.close().then(() => app.exit());
  });
}

app.setPath('userData', join(dataFolder(process.env), 'window'));
declareScheme();
void app.whenReady().then(start);
