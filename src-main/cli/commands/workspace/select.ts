import { listWorkspaces } from '../../../backends/storage.ts';
import { createWorkspace, selectWorkspace } from '../../../operations/state/workspaces.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';
import { switchFlag } from '../../flags.ts';
import { withState } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'NAME', min: 1, max: 1 },
  description: 'Selects the workspace that later commands use.',
  flags: { 'or-create': switchFlag('Make the workspace if there is none of that name.'), ...VARIABLE_FLAGS },
  run: (input, cli) =>
    withState(input, cli, {}, async (storage) => {
      const [name = ''] = input.operands;
      if (input.flags['or-create'] && !(await listWorkspaces(storage)).includes(name)) {
        await createWorkspace(storage, name, { lock: true, lockTimeoutMs: 0 });
        cli.terminal.print(`Made workspace "${name}" and switched to it.`);
      } else {
        await selectWorkspace(storage, name);
        cli.terminal.print(`Switched to workspace "${name}".`);
      }
      return 0;
    }),
});
