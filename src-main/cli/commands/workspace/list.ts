import { listWorkspaces } from '../../../backends/storage.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';
import { printable } from '../../print/printable.ts';
import { withState } from '../../state-access.ts';

export const command = defineCommand({
  description: 'Lists the workspaces. A star marks the selected one.',
  flags: VARIABLE_FLAGS,
  run: (input, cli) =>
    withState(input, cli, {}, async (storage) => {
      for (const name of await listWorkspaces(storage)) {
        cli.terminal.print(`${name === storage.workspace ? '*' : ' '} ${printable(name)}`);
      }
      cli.terminal.print();
      return 0;
    }),
});
