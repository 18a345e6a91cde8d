import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { appRoot } from '../../app-root.ts';
import { hasDisplay } from '../../web/open-browser.ts';
import { defineCommand } from '../command.ts';
import { command as web } from './web.ts';

/** Loading Electron's package would start a download, so this reads the note that its installer leaves. */
function installedElectron(): string | undefined {
  const folders = (createRequire(import.meta.url).resolve.paths('electron') ?? []).map((at) => join(at, 'electron'));
  const folder = folders.find((candidate) => existsSync(join(candidate, 'path.txt')));
  return folder && join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
}

function obstacle(environment: NodeJS.ProcessEnv): string | undefined {
  if (!hasDisplay(environment)) return 'There is no display';
  return process.platform === 'linux' && process.getuid?.() === 0 ? "Electron's sandbox refuses root" : undefined;
}

export const command = defineCommand({
  operands: { usage: '[FOLDER]', min: 0, max: 1 },
  description: 'Opens the window, on a folder or on the welcome page.',
  flags: {},
  async run(input, cli) {
    // The launchers in assets/launchers name the app that they belong to.
    const packagedApp = cli.environment.GROUNDPLAN_APP;
    const electron = packagedApp ?? installedElectron();
    const reason = obstacle(cli.environment);
    if (electron === undefined || reason !== undefined) {
      cli.terminal.print(
        `${reason ?? "Electron's binary is not installed"}, so Groundplan runs in your browser instead.`,
      );
      return web.run({ ...input, flags: { port: 0, open: true } }, cli);
    }
    const env = cli.environment;
    const words = ['--keep-environment', ...input.operands.map((folder) => resolve(cli.folder, folder))];
    if (packagedApp !== undefined) {
      // The app may come to hold other projects' windows, so it must outlive this terminal.
      const app = spawn(electron, words, { env, stdio: 'ignore', detached: true });
      await once(app, 'spawn');
      app.unref();
      return 0;
    }
    const [status] = await once(spawn(electron, [appRoot, ...words], { env, stdio: 'inherit' }), 'exit');
    return typeof status === 'number' ? status : 1;
  },
});
