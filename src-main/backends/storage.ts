import { error, messageOf, Refusal } from '../../shared/diagnostic.ts';
import type { Configuration } from '../engine/config/model.ts';
import type { Scope } from '../engine/evaluate/scope.ts';
import type { BackendRecord } from './backend-record.ts';
import type { Backend, StateStore } from './backend.ts';
import type { Encryption } from './encryption/load.ts';

/** What it takes to find a project's state. Only the root module has to be loaded. */
export interface StateProject {
  readonly configuration: Configuration;
  /** The root module's variables and locals. */
  readonly scope: Scope;
  /** Absolute: `.terraform`, or `TF_DATA_DIR`. */
  readonly dataDir: string;
  readonly environment: NodeJS.ProcessEnv;
}

/** The state of one workspace in an open backend. */
export interface Storage {
  readonly project: StateProject;
  readonly type: string;
  readonly workspace: string;
  readonly location: string;
  readonly record: BackendRecord;
  readonly backend: Backend;
  readonly store: StateStore;
  readonly encryption: Encryption;
  /** Closes the backend, for all of its workspaces. */
  close(): Promise<void>;
}

export function inWorkspace(storage: Storage, workspace: string): Storage {
  const store = storage.backend.store(workspace);
  return { ...storage, workspace, store, location: store.location };
}

/** Stores fail with whatever their libraries throw; the user gets what was tried, where, and the cause. */
export async function explained<Result>(
  summary: string,
  place: string,
  attempt: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await attempt();
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown : new Refusal(error(summary, `${place}: ${causeOf(thrown)}`));
  }
}

export function causeOf(thrown: unknown): string {
  if (thrown instanceof Refusal) return thrown.diagnostics.map(({ detail }) => detail).join(' ');
  if (thrown instanceof AggregateError && thrown.message === '') return thrown.errors.map(causeOf).join('; ');
  const cause = thrown instanceof Error && thrown.cause instanceof Error ? ` (${causeOf(thrown.cause)})` : '';
  return messageOf(thrown) + cause;
}

export function listWorkspaces({ backend, type }: Storage): Promise<readonly string[]> {
  return explained('Cannot list the workspaces', `The "${type}" backend`, () => backend.workspaces());
}
