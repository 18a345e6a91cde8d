// Providers' answers, by their questions.
import { createHash } from 'node:crypto';
import type { Value } from '../../engine/values/value.ts';
import { encodeValue } from '../../providers/msgpack.ts';

export type KeyPart = Value | Uint8Array | string | undefined;

export function keyOf(...parts: readonly KeyPart[]): string {
  const hash = createHash('sha256');
  for (const part of parts) {
    // Encoded as dynamic, a value brings its type along: a list and a tuple must not share an answer.
    const isPlain = part === undefined || typeof part === 'string' || part instanceof Uint8Array;
    const bytes = isPlain ? (part ?? '') : encodeValue(part, { kind: 'dynamic' });
    hash.update(`${bytes.length}:`).update(bytes);
  }
  return hash.digest('base64');
}

interface Entry {
  readonly answer: Promise<unknown>;
  readonly dispose: (() => Promise<unknown>) | undefined;
  used: boolean;
  /** The last plan that asked every question used it. */
  usedByWholePlan?: boolean;
}

export class Memory {
  readonly #entries = new Map<string, Entry>();
  #disposals: Promise<unknown> = Promise.resolve();

  /** Whether an answer has to be handed back to the process that gave it. */
  get holdsOpen(): boolean {
    return [...this.#entries.values()].some(({ dispose }) => dispose !== undefined);
  }

  /** Resolves once all that has been forgotten so far is handed back. */
  async disposed(): Promise<void> {
    await this.#disposals;
  }

  recall<Answer>(key: string): Promise<Answer> | undefined {
    const entry = this.#entries.get(key);
    if (entry) entry.used = true;
    return entry?.answer as Promise<Answer> | undefined;
  }

  keep<Answer>(key: string, answer: Promise<Answer>, dispose?: Entry['dispose']): Promise<Answer> {
    this.#entries.set(key, { answer, dispose, used: true });
    return answer;
  }

  forget(key: string): void {
    const dispose = this.#entries.get(key)?.dispose;
    if (dispose) this.#disposals = Promise.allSettled([this.#disposals, dispose()]);
    this.#entries.delete(key);
  }

  /** Forgets what has not been asked for since the last sweep. A partial plan has not asked for all that it needs. */
  sweep(after: 'whole plan' | 'partial plan'): void {
    for (const [key, entry] of this.#entries) {
      if (after === 'whole plan') entry.usedByWholePlan = entry.used;
      if (entry.used || entry.usedByWholePlan) entry.used = false;
      else this.forget(key);
    }
  }

  clear(): void {
    for (const key of this.#entries.keys()) this.forget(key);
  }
}
