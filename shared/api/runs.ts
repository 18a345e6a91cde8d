// Work that holds the project for a while: init, and applying a reviewed plan.
import type { ObjectPlan } from './plan.ts';
import type { Problem } from './project.ts';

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
