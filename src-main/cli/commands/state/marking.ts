// `taint` and `untaint`, which differ only in the mark that they leave.
import { warning } from '../../../../shared/diagnostic.ts';
import { notInState } from '../../../operations/state/select.ts';
import { withTaint } from '../../../operations/state/taint.ts';
import { defineCommand, type Command } from '../../command.ts';
import { STATE_FILE_FLAGS } from '../../common-flags.ts';
import { switchFlag } from '../../flags.ts';
import { EDIT_FLAGS, editState, saveEdit } from '../../state-access.ts';

const FLAGS = {
  'allow-missing': switchFlag('Succeed even if there is no such instance.'),
  ...STATE_FILE_FLAGS,
  ...EDIT_FLAGS,
};

export function markingCommand(operation: 'taint' | 'untaint', description: string): Command<typeof FLAGS> {
  return defineCommand({
    operands: { usage: 'ADDRESS', min: 1, max: 1 },
    description,
    flags: FLAGS,
    run(input, cli) {
      const { state, 'state-out': stateOut, backup, 'allow-missing': allowMissing } = input.flags;
      const [address = ''] = input.operands;
      return editState(input, cli, { operation, state, stateOut, backup }, async (session) => {
        const marked = withTaint(session.snapshot.file.state, address, operation === 'taint');
        if (marked) {
          await saveEdit(session, marked);
          cli.terminal.print(`${address} is ${operation === 'taint' ? 'now' : 'no longer'} marked as tainted.`);
        } else if (allowMissing) cli.report([warning('Not in the state', `The state has no instance ${address}.`)]);
        else throw notInState(address);
        return 0;
      });
    },
  });
}
