import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { appRoot } from '../../src-main/app-root.ts';
import { scratchFolder, writeFiles, type Files } from './scratch.ts';
import { testEnvironment, toolchain } from './toolchain.ts';

export const LAUNCHER = join(appRoot, 'bin', 'groundplan.js');

export interface Outcome {
  /** Null when a signal ended the program. */
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunOptions {
  readonly input?: string;
  readonly environment?: Readonly<Record<string, string>>;
}

export interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly finished: Promise<Outcome>;
}

/** Starts a program and collects what it prints. Its standard input stays open. */
export function startProgram(program: string, words: readonly string[], cwd: string, env: NodeJS.ProcessEnv): Running {
  const child = spawn(program, words, { cwd, env });
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  // A program may end without reading its input.
  child.stdin.on('error', () => undefined);
  const finished = new Promise<Outcome>((resolve, reject) => {
    child.on('error', reject).on('close', (status, signal) => resolve({ status, signal, stdout, stderr }));
  });
  return { child, finished };
}

/** Returns the outcome of a command that had to succeed, or throws with all that it printed. */
export async function succeeds(running: Promise<Outcome>): Promise<Outcome> {
  const outcome = await running;
  if (outcome.status === 0) return outcome;
  throw new Error(`The command ended with ${outcome.status ?? outcome.signal}:\n${outcome.stdout}${outcome.stderr}`);
}

export type ScratchProject = ReturnType<typeof scratchProject>;

/** A project in a new folder, where Groundplan and OpenTofu run with an environment of their own. */
export function scratchProject(files: Files = {}, extraEnvironment: Record<string, string> = {}) {
  const folder = scratchFolder(files);
  const environment = testEnvironment(extraEnvironment);

  function start(tool: 'groundplan' | 'tofu', words: readonly string[], options: RunOptions = {}): Running {
    const env = { ...environment, ...options.environment };
    if (tool === 'tofu') return startProgram(toolchain.tofu, words, folder, env);
    return startProgram(process.execPath, [LAUNCHER, ...words], folder, env);
  }

  function run(tool: 'groundplan' | 'tofu', words: readonly string[], options: RunOptions = {}): Promise<Outcome> {
    const { child, finished } = start(tool, words, options);
    child.stdin.end(options.input ?? '');
    return finished;
  }

  return {
    folder,
    environment,
    /** For a test that signals the program or answers it as it goes. */
    start,
    run,
    groundplan: (...words: string[]) => run('groundplan', words),
    tofu: (...words: string[]) => run('tofu', words),
    path: (name: string) => join(folder, name),
    exists: (name: string) => existsSync(join(folder, name)),
    read: (name: string) => readFileSync(join(folder, name), 'utf8'),
    write: (more: Files) => writeFiles(folder, more),
    remove: (name: string) => rmSync(join(folder, name), { recursive: true }),
  };
}
