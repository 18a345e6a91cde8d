import { forceUnlock } from '../../operations/state/unlock.ts';
import { defineCommand } from '../command.ts';
import { VARIABLE_FLAGS } from '../common-flags.ts';
import { switchFlag, usageError } from '../flags.ts';
import { answersYes } from '../questions.ts';
import { withState } from '../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'LOCK_ID', min: 1, max: 1 },
  description:
    'Frees a state lock that a dead run has left. Freeing the lock of a live run lets two runs write at once.',
  flags: { force: switchFlag('Do not ask.'), ...VARIABLE_FLAGS },
  run: (input, cli) =>
    withState(input, cli, {}, async (storage) => {
      const question = `Free the lock on ${storage.location}? The run that holds it must have ended.`;
      if (!input.flags.force && !(await answersYes(question, cli)))
        throw usageError('Cancelled', 'The lock was not freed.');
      await forceUnlock(storage, input.operands[0] ?? '');
      cli.terminal.print('The state is unlocked.');
      return 0;
    }),
});
