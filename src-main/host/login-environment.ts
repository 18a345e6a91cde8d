// An app that is started from a launcher or the Dock lacks what the user's shell files set: PATH, AWS_PROFILE and so on.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';

const PATIENCE_SECONDS = 10;

function parseListing(listing: string): NodeJS.ProcessEnv {
  const entries = listing.split('\0').filter((entry) => entry.includes('='));
  return Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)));
}

/** Runs the user's shell files. The listing is NUL-separated, as a key or a `TF_VAR_` value may have several lines. */
export function readLoginEnvironment(environment: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const shell = environment.SHELL || '/bin/sh';
  // Shell files print greetings and farewells of their own.
  const mark = randomUUID();
  const child = spawn(shell, ['-i', '-l', '-c', `printf ${mark}; /usr/bin/env -0; printf ${mark}`], {
    env: environment,
    stdio: ['ignore', 'pipe', 'ignore'],
    // An interactive shell would take over the terminal, if there is one.
    detached: true,
    timeout: PATIENCE_SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
  return new Promise((resolve, reject) => {
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk;
      const [, listing, rest] = output.split(mark);
      if (listing && rest !== undefined) resolve(parseListing(listing));
    });
    child.once('error', reject).once('exit', () => {
      const problem = child.killed
        ? `took over ${PATIENCE_SECONDS} seconds to start`
        : 'ended without listing its variables';
      // An agent that the shell files started may hold the output open, so its end cannot be awaited.
      setTimeout(() => reject(new Error(`${shell} ${problem}.`)), 1000).unref();
    });
  });
}
