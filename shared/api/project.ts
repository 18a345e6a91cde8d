// An open project as a whole: its files, its trust, its log.
import * as z from 'zod';
import type { Diagnostic, SourceRange } from '../diagnostic.ts';
import { NOTHING, replyOf } from './channel.ts';

export interface FileView {
  readonly file: string;
  /** Changes whenever the text does. */
  readonly hash: string;
  readonly inRoot: boolean;
  readonly unsettled: boolean;
  /** The file changed on disk under unsettled text. */
  readonly clash: boolean;
}

export interface Problem extends Diagnostic {
  /** Where `range` starts, from 1. */
  readonly line?: number;
  /** The id of the node that it concerns. */
  readonly node?: string;
}

export interface ProjectView {
  readonly folder: string;
  readonly name: string;
  readonly workspace: string;
  readonly trusted: boolean;
  /** Grows with every reload of the configuration. */
  readonly revision: number;
  readonly files: readonly FileView[];
  readonly diagnostics: readonly Problem[];
  /** Labels of the steps that undo and redo would take. */
  readonly undo?: string;
  readonly redo?: string;
}

export interface NodeHeading {
  readonly name: string;
  readonly type: string;
  readonly range: SourceRange;
  readonly line: number;
}

export interface LogLine {
  readonly serial: number;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly text: string;
}

export const LOG_LIMIT = 20_000;

export const openProjectChannels = {
  /** Sends the last value of every event again, for a window that has just arrived. */
  replayEvents: { request: NOTHING, reply: replyOf() },
  trustProject: { request: z.strictObject({ trusted: z.boolean() }), reply: replyOf() },
  describeNode: { request: z.strictObject({ id: z.string() }), reply: replyOf<NodeHeading | undefined>() },
  readLog: { request: NOTHING, reply: replyOf<readonly LogLine[]>() },
};
