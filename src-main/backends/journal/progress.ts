// How far an apply has come: the same bookkeeping while it runs and when its journal is read back.
import { warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Intent, StateUpdate } from '../../engine/state/recorder.ts';
import { objectKey, type StoredObject } from '../../engine/state/state.ts';

const DOUBTS = {
  create: 'was being created, and may exist without being in the state',
  update: 'was being updated, and may have changed',
  delete: 'was being destroyed, and may be gone',
} as const;

export function intentKey(intent: Intent): string {
  return `${intent.action} ${objectKey(intent)}`;
}

export function applyUpdates(objects: Map<string, StoredObject>, updates: readonly StateUpdate[]): void {
  for (const update of updates) {
    if (update.kind === 'put') objects.set(objectKey(update.object), update.object);
    else objects.delete(objectKey(update.object));
  }
}

export function inFlightNotices(intents: readonly Intent[]): readonly Diagnostic[] {
  if (intents.length === 0) return [];
  const lines = intents.map((intent) => `  ${objectKey(intent)} ${DOUBTS[intent.action]}`).toSorted();
  const advice = intents.some(({ action }) => action === 'create')
    ? 'Look for the new objects before the next apply. Import or delete any that exists, or it will be made twice.'
    : 'The next plan reads them afresh.';
  const detail = `An apply ended without learning how these calls turned out:\n\n${lines.join('\n')}\n\n${advice}`;
  return [warning('Changes were in flight', detail)];
}
