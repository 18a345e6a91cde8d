import { counted } from '../../../../shared/counted.ts';
import { instanceNames, selectObjects, withoutObjects } from '../../../operations/state/select.ts';
import { defineCommand } from '../../command.ts';
import { STATE_FILE_FLAGS, STATE_FLAG } from '../../common-flags.ts';
import { DRY_RUN_FLAG, EDIT_FLAGS, editState, saveEdit } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'ADDRESS...', min: 1, max: Infinity },
  description: 'Forgets resources. The objects themselves go on existing, unmanaged.',
  flags: { ...DRY_RUN_FLAG, ...STATE_FLAG, backup: STATE_FILE_FLAGS.backup, ...EDIT_FLAGS },
  run(input, cli) {
    const { state: path, backup, 'dry-run': dryRun } = input.flags;
    return editState(input, cli, { operation: 'state-rm', state: path, backup, datedBackup: true }, async (session) => {
      const { state } = session.snapshot.file;
      const objects = selectObjects(state, input.operands);
      if (!dryRun) await saveEdit(session, withoutObjects(state, objects));
      const names = instanceNames(objects);
      for (const name of names) cli.terminal.print(`${dryRun ? 'Would remove' : 'Removed'} ${name}`);
      if (!dryRun) cli.terminal.print(`Removed ${counted(names.length, 'resource instance')} from the state.`);
      return 0;
    });
  },
});
