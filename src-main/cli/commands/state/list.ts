import { idOf, instanceNames, selectObjects } from '../../../operations/state/select.ts';
import { defineCommand } from '../../command.ts';
import { STATE_FLAG, VARIABLE_FLAGS } from '../../common-flags.ts';
import { textFlag, usageError } from '../../flags.ts';
import { lookAtState } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: '[ADDRESS]...', min: 0, max: Infinity },
  description: 'Lists the resource instances in the state, or those in the given resources and modules.',
  flags: { id: textFlag('ID', 'List only instances with this "id" attribute.'), ...STATE_FLAG, ...VARIABLE_FLAGS },
  async run(input, cli) {
    const { flags, operands } = input;
    const { exists, state } = await lookAtState(input, cli, { state: flags.state });
    if (!exists) throw usageError('No state', 'Nothing has been applied here yet.');
    const objects = selectObjects(state, operands).filter((object) => !flags.id || idOf(object) === flags.id);
    if (objects.length > 0) cli.terminal.print(instanceNames(objects).join('\n'));
    return 0;
  },
});
