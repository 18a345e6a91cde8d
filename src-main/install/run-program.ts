import { execFile } from 'node:child_process';
import { basename } from 'node:path';

export interface ProgramSettings {
  readonly environment: NodeJS.ProcessEnv;
  readonly folder?: string;
  readonly input?: string;
  readonly signal?: AbortSignal;
}

/** Runs a program without a shell and gives its output. A failure has its error output, but not its arguments. */
export function runProgram(program: string, words: readonly string[], settings: ProgramSettings): Promise<string> {
  const { folder: cwd, input = '', signal } = settings;
  const env = { ...settings.environment, ELECTRON_RUN_AS_NODE: undefined };
  return new Promise((resolve, reject) => {
    const options = { cwd, env, signal, windowsHide: true, maxBuffer: Infinity };
    const child = execFile(program, words, options, (failure, output, complaint) => {
      if (!failure) resolve(output);
      else if (failure.code === 'ENOENT') reject(new Error(`${program} is not installed, or not on the PATH`));
      else
        reject(
          new Error(`${basename(program)} failed: ${complaint.trim() || `status ${failure.code ?? failure.signal}`}`),
        );
    });
    // It may end without reading.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
