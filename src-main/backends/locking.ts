import { setTimeout as pause } from 'node:timers/promises';
import type { Diagnostic } from '../../shared/diagnostic.ts';
import { LockHeld, type HeldLock } from './backend.ts';
import { newLockInfo, type LockInfo } from './lock-info.ts';
import { explained, type Storage } from './storage.ts';

export interface LockOptions {
  readonly lock: boolean;
  readonly lockTimeoutMs: number;
  /** Ends the wait for the lock. */
  readonly signal?: AbortSignal | undefined;
  /** Called once, when the wait begins. */
  readonly onWait?: ((holder: LockInfo | undefined) => void) | undefined;
  readonly onUnlockFailure?: ((problem: Diagnostic) => void) | undefined;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3000;

export async function acquireLock(
  storage: Storage,
  operation: string,
  options: LockOptions,
): Promise<HeldLock | undefined> {
  if (!options.lock) return undefined;
  const { store, project, location } = storage;
  const deadline = performance.now() + options.lockTimeoutMs;
  for (let attempt = 0; ; attempt++) {
    try {
      return await explained('Cannot lock the state', location, () =>
        store.lock(newLockInfo(operation, project.environment)),
      );
    } catch (thrown) {
      const remaining = deadline - performance.now();
      if (!(thrown instanceof LockHeld) || remaining <= 0) throw thrown;
      if (attempt === 0) options.onWait?.(thrown.holder);
      // Uneven pauses keep several waiting runs from asking in step.
      const wait = Math.min(FIRST_PAUSE_MS * 1.5 ** attempt, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
      await pause(Math.min(wait, remaining), undefined, { signal: options.signal }).catch(() => Promise.reject(thrown));
    }
  }
}
