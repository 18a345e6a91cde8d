// Past applies of a project.
import * as z from 'zod';
import { NOTHING, replyOf } from './channel.ts';
import type { ChangeCounts } from './plan.ts';
import type { LogLine } from './project.ts';
import type { RunView } from './runs.ts';

export interface RunSummary {
  readonly id: string;
  readonly workspace: string;
  readonly user: string;
  readonly commit?: string;
  /** Milliseconds since 1970. A run has no end while it goes on, or if its process died. */
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly status: RunView['status'];
  readonly counts: ChangeCounts;
}

export interface PastRun {
  readonly summary: RunSummary;
  readonly run: RunView;
  readonly log: readonly LogLine[];
}

export const historyChannels = {
  /** The newest first. */
  listRuns: { request: NOTHING, reply: replyOf<readonly RunSummary[]>() },
  readRun: { request: z.strictObject({ id: z.string() }), reply: replyOf<PastRun | undefined>() },
};
