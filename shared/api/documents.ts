// The text of a project's files: reading, typing, settling, undoing.
import * as z from 'zod';
import { NOTHING, replyOf } from './channel.ts';

export interface DocumentView {
  readonly file: string;
  /** With its byte order mark and its line ends. */
  readonly text: string;
  readonly hash: string;
  /** The hash of the saved text that `text` stems from. */
  readonly base: string;
  readonly unsettled: boolean;
  readonly clash: boolean;
  /** Why it cannot be edited. */
  readonly readOnly?: string;
}

const file = z.string().min(1);

export const documentChannels = {
  readDocument: { request: z.strictObject({ file }), reply: replyOf<DocumentView>() },
  /** Previews text without writing it. */
  typeText: { request: z.strictObject({ file, text: z.string(), base: z.string() }), reply: replyOf() },
  /** Writes all unsettled text, as one undo step. */
  settle: { request: NOTHING, reply: replyOf() },
  resolveClash: { request: z.strictObject({ file, keep: z.enum(['mine', 'theirs']) }), reply: replyOf() },
  undo: { request: NOTHING, reply: replyOf() },
  redo: { request: NOTHING, reply: replyOf() },
};
