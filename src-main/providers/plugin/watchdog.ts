// Plugins ignore Ctrl-C and survive their parent. The watchdog is a shell that reads from a pipe which only we hold:
// when we die, in any way, its input ends and it kills the plugin's process group.
import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';

export interface Watchdog {
  watch(processId: number): void;
  /** Call when the plugin has ended: its id may be given to another process. */
  retire(): void;
}

const SCRIPT = 'read -r plugin; read -r _; [ -n "$plugin" ] && kill -s KILL -- "-$plugin"; rm -rf -- "$1"';

/** Also removes the folder that holds the plugin's socket. */
export function startWatchdog(socketFolder: string): Watchdog {
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'groundplan-watchdog', socketFolder], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A watchdog that someone else killed must not take a running apply with it.
  shell.on('error', () => undefined).stdin.on('error', () => undefined);
  return {
    watch: (processId) => shell.stdin.write(`${processId}\n`),
    retire() {
      rmSync(socketFolder, { recursive: true, force: true });
      shell.kill('SIGKILL');
    },
  };
}
