import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { appRoot } from '../../app-root.ts';
import { hasDisplay } from '../../web/open-browser.ts';
import { defineCommand } from '../command.ts';
import { command as web } from './web.ts';

/** Loading Electron's package would start a download, so this reads the note that its installer leaves. */
function installedElectron(): string | undefined {
  const folder = join(appRoot, 'node_modules', 'electron');
  const note = join(folder, 'path.txt');
  return existsSync(note) ? join(folder, 'dist', readFileSync(note, 'utf8')) : undefined;
}

export const command = defineCommand({
  operands: { usage: '[FOLDER]', min: 0, max: 1 },
  description: 'Opens the window, on a folder or on the welcome page.',
  flags: {},
  async run(input, cli) {
    const electron = installedElectron();
    if (electron === undefined || !hasDisplay(cli.environment)) {
      const reason = electron === undefined ? "Electron's binary is not installed" : 'There is no display';
      cli.terminal.print(`${reason}, so Groundplan runs in your browser instead.`);
      return web.run({ ...input, flags: { port: 0, open: true } }, cli);
    }
    const { ELECTRON_RUN_AS_NODE: _, ...env } = cli.environment;
    const folders = input.operands.map((folder) => resolve(cli.folder, folder));
    const [status] = await once(spawn(electron, [appRoot, ...folders], { env, stdio: 'inherit' }), 'exit');
    return typeof status === 'number' ? status : 1;
  },
});
