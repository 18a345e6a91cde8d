// Runs the Open Policy Agent on a folder of Rego files.
import { execFile } from 'node:child_process';
import * as z from 'zod';

const TIME_LIMIT_MS = 120_000;
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

const answerSchema = z.object({
  result: z.array(z.object({ expressions: z.array(z.object({ value: z.unknown() })) })).optional(),
  errors: z
    .array(z.object({ message: z.string(), location: z.object({ file: z.string(), row: z.number() }).nullish() }))
    .optional(),
});

export interface OpaRun {
  readonly folder: string;
  readonly query: string;
  /** JSON. It holds secrets, so it goes through a pipe and never into a file. */
  readonly input: string;
  readonly environment: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
}

function answerIn(output: string): z.infer<typeof answerSchema> {
  try {
    return answerSchema.parse(JSON.parse(output));
  } catch {
    return {};
  }
}

/** The value of the query, or why there is none. */
export function evaluateRego(run: OpaRun): Promise<{ readonly value: unknown } | { readonly problem: string }> {
  const { folder: cwd, environment: env, signal } = run;
  const program = env.GROUNDPLAN_OPA || 'opa';
  // Without strict errors, a built-in function that fails makes its rule pass in silence.
  const words = [
    'eval',
    '--format=json',
    '--stdin-input',
    '--strict-builtin-errors',
    '--data=.',
    '--ignore=*_test.rego',
  ];
  const options = { cwd, env, signal, windowsHide: true, timeout: TIME_LIMIT_MS, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve) => {
    const child = execFile(program, [...words, run.query], options, (failure, output, errorOutput) => {
      const { result, errors = [] } = answerIn(output);
      const found = result?.[0]?.expressions[0];
      if (!failure && found) return resolve({ value: found.value });
      if (failure?.code === 'ENOENT') {
        return resolve({
          problem: `"${program}" is not installed. Put opa on the PATH, or name it in GROUNDPLAN_OPA.`,
        });
      }
      if (failure?.killed && !signal.aborted)
        return resolve({ problem: `opa did not finish within ${TIME_LIMIT_MS / 1000} seconds.` });
      const faults = errors.map(({ message, location }) =>
        location ? `${location.file} line ${location.row}: ${message}` : message,
      );
      resolve({ problem: faults.join('\n') || errorOutput.trim() || failure?.message || 'opa gave no result.' });
    });
    // opa exits without reading its input when a rule does not parse.
    child.stdin?.on('error', () => undefined).end(run.input);
  });
}
