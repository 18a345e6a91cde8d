import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { error, messageOf, type Diagnostic } from '../../shared/diagnostic.ts';

export function printLines(stream: Readable, print: (line: string) => void): void {
  createInterface({ input: stream, crlfDelay: Infinity }).on('line', print);
}

/** Whatever goes wrong in a provisioner fails only its resource. */
export async function reportingFailure(
  provisioner: string,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<Diagnostic[]> {
  try {
    signal.throwIfAborted();
    await work();
    return [];
  } catch (thrown) {
    const detail = signal.aborted ? 'It was interrupted before it had finished.' : messageOf(thrown);
    return [error(`${provisioner} provisioner error`, detail)];
  }
}
