import type { Handlers } from '../../../shared/api/channel.ts';
import type { historyChannels } from '../../../shared/api/history.ts';
import type { Project } from '../project.ts';

export function historyHandlers({ store, folder }: Project): Handlers<typeof historyChannels> {
  return {
    listRuns: () => store('listRuns', { folder }),
    readRun: ({ id }) => store('readRun', { folder, id }),
  };
}
