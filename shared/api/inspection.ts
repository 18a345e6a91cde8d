// Looking at what exists: a node's state, the value of an expression, and an object that is not managed yet.
import * as z from 'zod';
import type { DiffEntry } from '../diff.ts';
import { replyOf } from './channel.ts';
import type { Problem } from './project.ts';

export interface StoredValues {
  readonly entries: readonly DiffEntry[];
  readonly hasSecrets: boolean;
}

export const inspectionChannels = {
  /** The keys of a node's objects in the state. */
  listStored: { request: z.strictObject({ id: z.string() }), reply: replyOf<readonly string[]>() },
  /** With `reveal`, these two are the only ways for a secret to reach the window. */
  readStored: { request: z.strictObject({ key: z.string(), reveal: z.boolean() }), reply: replyOf<StoredValues>() },
  readOutputs: { request: z.strictObject({ reveal: z.boolean() }), reply: replyOf<StoredValues>() },
  evaluateExpression: {
    request: z.strictObject({ text: z.string().max(100_000) }),
    reply: replyOf<{ readonly text?: string; readonly diagnostics: readonly Problem[] }>(),
  },
  /** Writes an import block and, if the address has none, a resource block. Replies with the node's id. */
  importObject: { request: z.strictObject({ address: z.string(), id: z.string().min(1) }), reply: replyOf<string>() },
};
