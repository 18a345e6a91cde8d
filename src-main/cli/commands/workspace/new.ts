import { createWorkspace } from '../../../operations/state/workspaces.ts';
import { defineCommand } from '../../command.ts';
import { LOCK_FLAGS, VARIABLE_FLAGS } from '../../common-flags.ts';
import { textFlag } from '../../flags.ts';
import { lockingOf, readStateOperand, withState } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'NAME', min: 1, max: 1 },
  description: 'Makes a workspace, with a state of its own, and selects it.',
  flags: { state: textFlag('FILE', 'Start from a copy of this state file.'), ...LOCK_FLAGS, ...VARIABLE_FLAGS },
  run: (input, cli) =>
    withState(input, cli, {}, async (storage) => {
      const [name = ''] = input.operands;
      const first =
        input.flags.state === undefined ? undefined : await readStateOperand(input.flags.state, cli, storage);
      await createWorkspace(storage, name, lockingOf(input, cli), first);
      cli.terminal.print(`Made workspace "${name}" and switched to it.`);
      return 0;
    }),
});
