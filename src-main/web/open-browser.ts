import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder } from '../user-folders.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

export function hasDisplay(environment: NodeJS.ProcessEnv): boolean {
  return process.platform !== 'linux' || Boolean(environment.DISPLAY || environment.WAYLAND_DISPLAY);
}

/** Goes by way of a private file, as other users can read a command line and the address holds the token. */
export function openInBrowser(address: string, environment: NodeJS.ProcessEnv, finished: AbortSignal): void {
  if (!hasDisplay(environment)) return;
  const folder = dataFolder(environment);
  const page = join(folder, `open-${process.pid}.html`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(page, `<meta http-equiv="refresh" content="0;url=${address.replaceAll('&', '&amp;')}">`, {
    mode: 0o600,
  });
  finished.addEventListener('abort', () => rmSync(page, { force: true }));
  // Without a browser the printed address still serves.
  spawn(OPENERS[process.platform] ?? 'xdg-open', [page], { env: environment, stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
