// The project's own tests: its .tftest.hcl files.
import * as z from 'zod';
import { NOTHING, replyOf } from './channel.ts';
import type { Problem } from './project.ts';

export interface TestRunView {
  readonly name: string;
  /** It creates objects, which are real unless the file mocks their provider. */
  readonly applies: boolean;
  /** Missing until its file has ended. */
  readonly verdict?: 'pass' | 'fail' | 'error' | 'skip';
  readonly diagnostics: readonly Problem[];
}

export interface TestFileView {
  readonly file: string;
  readonly runs: readonly TestRunView[];
}

export interface TestsView {
  readonly status: 'listed' | 'running' | 'stopping' | 'ended';
  readonly files: readonly TestFileView[];
  /** About loading the tests, and about cleaning up after them. */
  readonly diagnostics: readonly Problem[];
}

export function testsAreRunning(tests: TestsView | null): boolean {
  return tests?.status === 'running' || tests?.status === 'stopping';
}

export const testChannels = {
  /** Runs nothing. */
  listTests: { request: NOTHING, reply: replyOf<TestsView>() },
  /** Replies when they have ended. Runs that apply are refused without `mayApply`. */
  runTests: { request: z.strictObject({ mayApply: z.boolean() }), reply: replyOf() },
  /** What the tests have made is still destroyed. */
  stopTests: { request: NOTHING, reply: replyOf() },
};
