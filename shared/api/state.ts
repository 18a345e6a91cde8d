// Where the state lives, who holds its lock, and moving it to another backend.
import * as z from 'zod';
import { NOTHING, replyOf } from './channel.ts';

export interface LockView {
  readonly id: string;
  readonly who: string;
  readonly operation: string;
  /** RFC 3339. Like the other fields, empty where the backend does not tell. */
  readonly since: string;
}

export interface StoredStateView {
  readonly kind: 'stored';
  readonly type: string;
  readonly location: string;
  readonly encrypted: boolean;
  /** Missing while nothing is stored. */
  readonly content?: { readonly serial: number; readonly objects: number };
  readonly lock?: LockView;
  /** False where the backend names the holder only to a run that asks for the lock. */
  readonly showsLock: boolean;
  readonly lockEndsWithRun: boolean;
  /** When a change by somebody else was noticed, in milliseconds since 1970. */
  readonly changedAt?: number;
}

export type StateView =
  | StoredStateView
  /** The configuration names another backend than the one in use. Without `from`, none is set up yet. */
  | { readonly kind: 'moved'; readonly from?: string; readonly to?: string; readonly hasState: boolean }
  | { readonly kind: 'unreachable'; readonly reason: string };

export interface MigrationView {
  /** A sentence for each workspace that would be copied or left behind. */
  readonly steps: readonly string[];
  /** A state in the new backend would be overwritten. */
  readonly replaces: boolean;
}

/** What `-backend-config` takes: `NAME=VALUE`, or a file. */
const backendConfig = z.array(z.string());

export const stateChannels = {
  checkState: { request: NOTHING, reply: replyOf() },
  dismissStateChange: { request: NOTHING, reply: replyOf() },
  forceUnlock: { request: z.strictObject({ id: z.string() }), reply: replyOf() },
  previewMigration: { request: z.strictObject({ backendConfig }), reply: replyOf<MigrationView>() },
  /** Copies exactly what `approved` describes, or, without it, nothing. */
  switchBackend: {
    request: z.strictObject({ backendConfig, approved: z.array(z.string()).optional() }),
    reply: replyOf(),
  },
};
