import type { Handlers } from '../../../shared/api/channel.ts';
import type { openProjectChannels } from '../../../shared/api/project.ts';
import type { Project } from '../project.ts';
import { headingOf } from './nodes.ts';

export function projectHandlers(project: Project): Handlers<typeof openProjectChannels> {
  return {
    replayEvents: () => project.broadcast.replay(),
    readLog: () => project.broadcast.lines,
    describeNode: async ({ id }) => headingOf((await project.current()).loaded, id),
    async trustProject({ trusted }) {
      await project.change(() => {
        project.trusted = trusted;
        project.providers.reset();
      });
      // Trust covers the folder as it is now, with the files outside the repository that have just come into view.
      project.outside.confirm();
      await project.reload();
      await project.store('setTrust', { folder: project.folder, trusted });
    },
  };
}
