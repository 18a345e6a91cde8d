import { fork, type ChildProcess } from 'node:child_process';
import { homedir } from 'node:os';

/** Runs one of our scripts on the host's own runtime, or on the Node that `GROUNDPLAN_NODE` names. */
export function forkScript(script: string, words: readonly string[], environment: NodeJS.ProcessEnv): ChildProcess {
  return fork(script, words, {
    execPath: environment.GROUNDPLAN_NODE ?? process.execPath,
    execArgv: [],
    cwd: homedir(),
    env: { ...environment, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    // Out of the terminal's process group: Ctrl-C must reach the host only, which then stops the child in good order.
    detached: true,
  });
}
