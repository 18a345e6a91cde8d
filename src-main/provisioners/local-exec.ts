import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { codeOf } from '../../shared/diagnostic.ts';
import type { ProvisionerRun, ProvisionerType } from '../engine/context.ts';
import { attributeSchema, blockSchema } from '../engine/provider/schema.ts';
import { attributeOf, entriesOf } from '../engine/values/inspect.ts';
import { quoteText } from '../engine/values/text.ts';
import { BOOL, STRING, listType, mapType } from '../engine/values/type.ts';
import { NULL } from '../engine/values/value.ts';
import { boolArgument, listArgument, textArgument } from './arguments.ts';
import { openOutputPipe, type OutputPipe } from './output-pipe.ts';
import { printLines, reportingFailure } from './output.ts';

const DEFAULT_INTERPRETER = process.platform === 'win32' ? ['cmd', '/C'] : ['/bin/sh', '-c'];
const GRACE_MILLISECONDS = 2000;

interface Started {
  readonly child: ChildProcess;
  readonly outputs: readonly Readable[];
}

function environmentOf({ config, environment }: ProvisionerRun): NodeJS.ProcessEnv {
  const variables = new Map(Object.entries(environment));
  // It would turn any Electron app that the command starts into plain Node.
  variables.delete('ELECTRON_RUN_AS_NODE');
  for (const [name, value] of entriesOf(attributeOf(config, 'environment') ?? NULL)) {
    if (value.kind === 'string') variables.set(name, value.value);
  }
  return Object.fromEntries(variables);
}

function start(program: string, operands: readonly string[], options: SpawnOptions, pipe?: OutputPipe): Started {
  const output = pipe?.writer ?? 'pipe';
  try {
    const child = spawn(program, operands, { ...options, windowsHide: true, stdio: ['ignore', output, output] });
    return { child, outputs: [pipe?.reader, child.stdout, child.stderr].flatMap((stream) => stream ?? []) };
  } finally {
    if (pipe) closeSync(pipe.writer);
  }
}

/** Programs that the command left running may hold its output open, so that is let go as well. */
function interrupt({ child, outputs }: Started): void {
  child.kill('SIGTERM');
  for (const output of outputs) output.destroy();
  setTimeout(() => child.kill('SIGKILL'), GRACE_MILLISECONDS).unref();
}

async function awaitEnd(started: Started, { print, signal }: ProvisionerRun): Promise<void> {
  const { child, outputs } = started;
  for (const output of outputs) printLines(output, print);
  const onAbort = (): void => interrupt(started);
  signal.addEventListener('abort', onAbort);
  if (signal.aborted) onAbort();
  try {
    await Promise.all([child, ...outputs].map((part) => once(part, 'close')));
  } catch (cause) {
    throw new Error(`The interpreter could not be started (${codeOf(cause)}).`, { cause });
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
  if (child.signalCode !== null) throw new Error(`The command was ended by ${child.signalCode}.`);
  if (child.exitCode !== 0) throw new Error(`The command ended with exit status ${child.exitCode}.`);
}

async function runCommand(run: ProvisionerRun): Promise<void> {
  const command = textArgument(run.config, 'command');
  if (!command) throw new Error('The "command" is empty.');
  const interpreter = listArgument(run.config, 'interpreter')?.filter((word) => word !== undefined) ?? [];
  const words = [...(interpreter.length > 0 ? interpreter : DEFAULT_INTERPRETER), command];
  const [program = command, ...operands] = words;
  const cwd = resolve(run.folder, textArgument(run.config, 'working_dir') ?? '');
  if (!existsSync(cwd)) throw new Error('The folder that "working_dir" names does not exist.');
  const env = environmentOf(run);
  if ([...words, ...Object.entries(env).flat()].some((text) => text?.includes('\0'))) {
    throw new Error('A command and its environment cannot hold a NUL character.');
  }

  const quiet = boolArgument(run.config, 'quiet');
  run.print(quiet ? 'Executing: (hidden by quiet = true)' : `Executing: [${words.map(quoteText).join(' ')}]`);
  await awaitEnd(start(program, operands, { cwd, env }, await openOutputPipe()), run);
}

export const localExec: ProvisionerType = {
  schema: blockSchema({
    command: attributeSchema(STRING, { required: true }),
    interpreter: attributeSchema(listType(STRING), { optional: true }),
    working_dir: attributeSchema(STRING, { optional: true }),
    environment: attributeSchema(mapType(STRING), { optional: true }),
    quiet: attributeSchema(BOOL, { optional: true }),
  }),
  validate: () => [],
  run: (run) => reportingFailure('local-exec', run.signal, () => runCommand(run)),
};
