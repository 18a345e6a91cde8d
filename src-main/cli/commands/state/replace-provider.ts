import {
  parseProviderSource,
  printProvider,
  sameProvider,
  type ProviderAddress,
} from '../../../../shared/address/provider.ts';
import { counted } from '../../../../shared/counted.ts';
import { instanceNames, selectObjects, withObjects } from '../../../operations/state/select.ts';
import { defineCommand } from '../../command.ts';
import { STATE_FILE_FLAGS, STATE_FLAG } from '../../common-flags.ts';
import { switchFlag, usageError } from '../../flags.ts';
import { answersYes } from '../../questions.ts';
import { EDIT_FLAGS, editState, saveEdit } from '../../state-access.ts';

function readProvider(text: string | undefined, registry: string): ProviderAddress {
  const provider = parseProviderSource(text ?? '', registry);
  if (!provider) throw usageError('Invalid provider', `"${text}" is not an address such as hashicorp/aws.`);
  return provider;
}

export const command = defineCommand({
  operands: { usage: 'FROM TO', min: 2, max: 2 },
  description: 'Hands every resource of one provider to another, such as a fork.',
  flags: { 'auto-approve': switchFlag('Do not ask.'), ...STATE_FLAG, backup: STATE_FILE_FLAGS.backup, ...EDIT_FLAGS },
  run(input, cli) {
    const { flags, operands } = input;
    const edit = { operation: 'state-replace-provider', state: flags.state, backup: flags.backup, datedBackup: true };
    return editState(input, cli, edit, async (session, { project }) => {
      const { registry } = project.configuration;
      const [from, to] = [readProvider(operands[0], registry), readProvider(operands[1], registry)];
      const { state } = session.snapshot.file;
      const objects = selectObjects(state, []).filter(({ provider }) => sameProvider(provider.provider, from));
      const names = instanceNames(objects);
      if (names.length === 0) {
        cli.terminal.print(`Nothing in the state uses ${printProvider(from)}.`);
        return 0;
      }
      cli.terminal.print(
        `${printProvider(to)} takes the place of ${printProvider(from)} for:\n\n  ${names.join('\n  ')}`,
      );
      if (!flags['auto-approve'] && !(await answersYes('Change the state?', cli)))
        throw usageError('Cancelled', 'Nothing was changed.');
      const replaced = objects.map((object) => ({ ...object, provider: { ...object.provider, provider: to } }));
      await saveEdit(session, withObjects(state, replaced));
      cli.terminal.print(`Replaced the provider of ${counted(names.length, 'resource instance')}.`);
      return 0;
    });
  },
});
