import { resolve } from 'node:path';
import { printInstance } from '../../../../shared/address/instance.ts';
import { counted } from '../../../../shared/counted.ts';
import { findMoves, receiveMoves } from '../../../operations/state/move.ts';
import { readTarget, withoutObjects } from '../../../operations/state/select.ts';
import { defineCommand } from '../../command.ts';
import { STATE_FILE_FLAGS } from '../../common-flags.ts';
import { textFlag } from '../../flags.ts';
import { DRY_RUN_FLAG, EDIT_FLAGS, editState, saveEdit } from '../../state-access.ts';

export const command = defineCommand({
  operands: { usage: 'FROM TO', min: 2, max: 2 },
  description:
    'Gives a resource, an instance or a module a new address in the state. A "moved" block does it in a plan.',
  flags: {
    ...DRY_RUN_FLAG,
    ...STATE_FILE_FLAGS,
    'state-out': textFlag('FILE', 'Move the objects into the state in this file.'),
    'backup-out': textFlag('FILE', 'Keep the earlier content of the -state-out file here.'),
    ...EDIT_FLAGS,
  },
  run(input, cli) {
    const { flags, operands } = input;
    const [from, to] = [readTarget(operands[0] ?? ''), readTarget(operands[1] ?? '')];
    const edit = { operation: 'state-mv', datedBackup: true };
    return editState(input, cli, { ...edit, state: flags.state, backup: flags.backup }, async (source, storage) => {
      const { state } = source.snapshot.file;
      const moves = findMoves(state, from, to);
      const rest = withoutObjects(
        state,
        moves.map(({ object }) => object),
      );
      const save = flags['dry-run'] ? () => Promise.resolve() : saveEdit;
      const otherFile = flags['state-out'];
      if (otherFile === undefined || resolve(cli.folder, otherFile) === storage.location) {
        await save(source, receiveMoves(rest, moves, from, to));
      } else {
        // The destination first: a crash in between then leaves the objects in both states, not in neither.
        await editState(input, cli, { ...edit, state: otherFile, backup: flags['backup-out'] }, (destination) =>
          save(destination, receiveMoves(destination.snapshot.file.state, moves, from, to)),
        );
        await save(source, rest);
      }
      const lines = new Set(moves.map((move) => `${printInstance(move.object.address)} to ${printInstance(move.to)}`));
      for (const line of lines) cli.terminal.print(`${flags['dry-run'] ? 'Would move' : 'Moved'} ${line}`);
      if (!flags['dry-run']) cli.terminal.print(`Moved ${counted(lines.size, 'resource instance')}.`);
      return 0;
    });
  },
});
