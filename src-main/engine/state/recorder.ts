import type { ObjectAddress, State, StoredObject } from './state.ts';

export type StateUpdate =
  { readonly kind: 'put'; readonly object: StoredObject } | { readonly kind: 'remove'; readonly object: ObjectAddress };

export interface Intent extends ObjectAddress {
  readonly action: 'create' | 'update' | 'delete';
}

/** Where an apply writes down what it does, so that no object is forgotten in a crash. Calls may overlap. */
export interface Recorder {
  /** The state that the apply starts from: refreshed, with moves and imports done. */
  begin(state: State): Promise<void>;
  /** Resolves once the intent would survive a crash, or with `broken` aborted. Only in the first case is the provider called. */
  intend(intent: Intent): Promise<void>;
  /** Resolves once the updates, all or none, would survive a crash. `settles` is then no longer in flight. */
  record(updates: readonly StateUpdate[], settles?: Intent): Promise<void>;
  /** Aborted, with a `Refusal` as its reason, when the store fails or the lock is lost: nothing new may start. */
  readonly broken: AbortSignal;
}
