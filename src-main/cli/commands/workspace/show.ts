import { currentWorkspace, dataDirOf } from '../../../backends/workspace.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';

export const command = defineCommand({
  description: 'Prints the name of the selected workspace.',
  flags: VARIABLE_FLAGS,
  run(_input, { folder, environment, terminal }) {
    terminal.print(currentWorkspace(dataDirOf(folder, environment), environment));
    return Promise.resolve(0);
  },
});
