import { pushState } from '../../../operations/state/push.ts';
import { defineCommand } from '../../command.ts';
import { switchFlag } from '../../flags.ts';
import { EDIT_FLAGS, editState, readStateOperand } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'FILE | -', min: 1, max: 1 },
  description:
    'Stores a state file in place of the present state. It has to have the same lineage and a higher serial.',
  flags: { force: switchFlag('Store it whatever its lineage and serial.'), ...EDIT_FLAGS },
  async run(input, cli) {
    const [path = ''] = input.operands;
    await editState(input, cli, { operation: 'state-push' }, async (session, storage) =>
      pushState(session, await readStateOperand(path, cli, storage), input.flags.force),
    );
    return 0;
  },
});
