// Keeps each apply in the history: once as it starts, so that a crash leaves a trace, and again at its end.
import { readFile, stat } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { countChanges } from '../../../shared/api/plan.ts';
import type { RunView } from '../../../shared/api/runs.ts';
import { messageOf } from '../../../shared/diagnostic.ts';
import type { Project } from '../project.ts';
import { repositoryOf } from '../project/confinement.ts';

const textOf = async (path: string): Promise<string> => (await readFile(path, 'utf8').catch(() => '')).trim();

/** Read from Git's files, as Git itself may not be installed. */
export async function currentCommit(folder: string): Promise<string | undefined> {
  const dotGit = join(repositoryOf(folder), '.git');
  const isLink = (await stat(dotGit).catch(() => undefined))?.isFile();
  const own = isLink ? resolve(dirname(dotGit), (await textOf(dotGit)).replace('gitdir: ', '')) : dotGit;
  const common = resolve(own, await textOf(join(own, 'commondir')));
  const head = await textOf(join(own, 'HEAD'));
  const branch = /^ref: (.+)/.exec(head)?.[1];
  if (branch === undefined) return /^[0-9a-f]{40,}/.exec(head)?.[0];
  const packed = (await textOf(join(common, 'packed-refs'))).split('\n').find((line) => line.endsWith(` ${branch}`));
  return /^[0-9a-f]{40,}/.exec((await textOf(join(common, branch))) || (packed ?? ''))?.[0];
}

/** Never rejects: an apply does not depend on its history. */
export function runRecorder(project: Project, workspace: string): (run: RunView) => Promise<void> {
  const commit = currentCommit(project.folder);
  const before = project.broadcast.lines.at(-1)?.serial ?? 0;
  return async (run) => {
    try {
      const { id, startedAt, endedAt, status, objects } = run;
      const origin = { workspace, user: userInfo().username, commit: await commit };
      const summary = { id, ...origin, startedAt, endedAt, status, counts: countChanges(objects) };
      const log = project.broadcast.lines.filter(({ serial }) => serial > before);
      // Outputs are left out: no schema says which of them are secrets.
      const past = project.secrets.hide({ summary, run: { ...run, outputs: [] }, log });
      await project.store('saveRun', { folder: project.folder, past });
    } catch (thrown) {
      project.log(`The run was not saved to the history: ${messageOf(thrown)}`);
    }
  };
}
