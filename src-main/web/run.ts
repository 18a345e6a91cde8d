import { once } from 'node:events';
import { realFolder } from '../host/folders.ts';
import { createHost } from '../host/host.ts';
import { openInBrowser } from './open-browser.ts';
import { startWebServer } from './server.ts';

export interface WebOptions {
  /** Absolute. Without it the window starts on the welcome page. */
  readonly folder?: string;
  /** Zero takes a free one. */
  readonly port: number;
  readonly openBrowser: boolean;
  readonly environment: NodeJS.ProcessEnv;
  readonly print: (line: string) => void;
  readonly signal: AbortSignal;
}

/** Serves the window until the signal aborts, and then waits for the engines to stop. */
export async function runWebHost({ folder, port, openBrowser, environment, print, signal }: WebOptions): Promise<void> {
  const project = folder === undefined ? undefined : { folder: await realFolder(folder) };
  const host = createHost(environment);
  if (project) host.expectProject();
  try {
    const server = await startWebServer(host, port);
    const address = `${server.origin}/#${new URLSearchParams({ token: server.token, ...project }).toString()}`;
    print(`Groundplan is at ${address}`);
    print('Whoever has this address can act as you. Press Ctrl-C to stop.');
    if (openBrowser) openInBrowser(address, environment, signal);
    if (!signal.aborted) await once(signal, 'abort');
    server.close();
  } finally {
    await host.close();
  }
}
