// Keeps each apply in the history: once as it starts, so that a crash leaves a trace, and again at its end.
import { userInfo } from 'node:os';
import { countChanges } from '../../../shared/api/plan.ts';
import type { RunView } from '../../../shared/api/runs.ts';
import { messageOf } from '../../../shared/diagnostic.ts';
import type { Project } from '../project.ts';
import { currentCommit } from './commit.ts';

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
