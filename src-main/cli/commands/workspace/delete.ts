import { warning } from '../../../../shared/diagnostic.ts';
import { deleteWorkspace } from '../../../operations/state/workspaces.ts';
import { defineCommand } from '../../command.ts';
import { LOCK_FLAGS, VARIABLE_FLAGS } from '../../common-flags.ts';
import { switchFlag } from '../../flags.ts';
import { lockingOf, withState } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'NAME', min: 1, max: 1 },
  description: 'Deletes a workspace and its state.',
  flags: { force: switchFlag('Delete it even if it still manages resources.'), ...LOCK_FLAGS, ...VARIABLE_FLAGS },
  run: (input, cli) =>
    withState(input, cli, {}, async (storage) => {
      const [name = ''] = input.operands;
      const abandoned = await deleteWorkspace(storage, name, lockingOf(input, cli), input.flags.force);
      cli.terminal.print(`Deleted workspace "${name}".`);
      if (abandoned.length > 0) {
        cli.report([
          warning('Resources were abandoned', `Nothing manages these any more:\n\n  ${abandoned.join('\n  ')}`),
        ]);
      }
      return 0;
    }),
});
