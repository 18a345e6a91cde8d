// What hosts and engines may ask of the process that owns the database.
import * as z from 'zod';
import { NOTHING, replyOf, unwrap, type ReplyOf, type RequestOf } from '../../shared/api/channel.ts';
import type { PastRun, RunSummary } from '../../shared/api/history.ts';
import type { RecentProject } from '../../shared/api/host.ts';
import type { Link } from '../process-link.ts';

const project = z.strictObject({ folder: z.string() });
const workspace = project.extend({ workspace: z.string() });
const pairs = z.array(z.tuple([z.string(), z.string()]));
const choices = z.strictObject({ variableFiles: z.array(z.string()), variables: pairs, environment: pairs });

export type StoredChoices = z.infer<typeof choices>;

export const storeChannels = {
  storeProblem: { request: NOTHING, reply: replyOf<string | undefined>() },
  recentProjects: { request: NOTHING, reply: replyOf<readonly RecentProject[]>() },
  noteOpened: { request: project, reply: replyOf() },
  forgetProject: { request: project, reply: replyOf() },
  isTrusted: { request: project, reply: replyOf<boolean>() },
  setTrust: { request: project.extend({ trusted: z.boolean() }), reply: replyOf() },
  listChoices: { request: project, reply: replyOf<readonly { workspace: string; choices: StoredChoices }[]>() },
  saveChoices: { request: workspace.extend({ choices }), reply: replyOf() },
  listRuns: { request: project, reply: replyOf<readonly RunSummary[]>() },
  readRun: { request: project.extend({ id: z.string() }), reply: replyOf<PastRun | undefined>() },
  saveRun: { request: project.extend({ past: z.custom<PastRun>() }), reply: replyOf() },
};

type Channels = typeof storeChannels;

export type Store = <Name extends keyof Channels>(
  channel: Name,
  request: RequestOf<Channels[Name]>,
) => Promise<ReplyOf<Channels[Name]>>;

export function storeOver(call: Link['call']): Store {
  return async (channel, request) => unwrap(await call(channel, request)) as never;
}
