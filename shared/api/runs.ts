// Work that holds the project for a while: init, and applying a reviewed plan.
import * as z from 'zod';
import { NOTHING, replyOf } from './channel.ts';
import type { ObjectPlan } from './plan.ts';
import type { Problem } from './project.ts';
import type { ReviewRequest } from './review.ts';

export interface Progress {
  readonly phase: 'waiting' | 'running' | 'done' | 'failed' | 'skipped';
  /** Milliseconds since 1970. */
  readonly startedAt?: number;
  readonly endedAt?: number;
}

export interface RunObject extends ObjectPlan {
  readonly progress: Progress;
}

export interface OutputView {
  readonly name: string;
  /** Missing when the output is sensitive. */
  readonly text?: string;
}

export interface RunView {
  readonly id: string;
  readonly request: ReviewRequest;
  readonly status: 'running' | 'stopping' | 'succeeded' | 'failed' | 'stopped';
  readonly startedAt: number;
  readonly endedAt?: number;
  readonly objects: readonly RunObject[];
  readonly outputs: readonly OutputView[];
  readonly diagnostics: readonly Problem[];
}

export function isUnderWay(run: RunView | null): boolean {
  return run?.status === 'running' || run?.status === 'stopping';
}

export function countIn(run: RunView, ...phases: readonly Progress['phase'][]): number {
  return run.objects.filter(({ progress }) => phases.includes(progress.phase)).length;
}

/** What a run that ended early has left. An object that it has replaced on request must not be replaced again. */
export function requestForRest({ request, objects }: RunView): ReviewRequest {
  const done = new Set(objects.filter(({ progress }) => progress.phase === 'done').map(({ address }) => address));
  return { ...request, replace: request.replace?.filter((address) => !done.has(address)) };
}

export interface InitView {
  readonly running: boolean;
  /** The latest step. */
  readonly activity: string;
  readonly diagnostics: readonly Problem[];
}

export const runChannels = {
  /** Installs providers and modules and sets up the backend. Replies when it has ended. */
  initialise: { request: z.strictObject({ upgrade: z.boolean().optional() }), reply: replyOf() },
  /** Gracefully, or by force: by ending the providers in the middle of their calls. */
  stopRun: { request: z.strictObject({ force: z.boolean() }), reply: replyOf() },
  dismissRun: { request: NOTHING, reply: replyOf() },
};
