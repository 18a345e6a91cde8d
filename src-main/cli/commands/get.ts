import { hasErrors } from '../../../shared/diagnostic.ts';
import { installModules } from '../../operations/init.ts';
import { defineCommand } from '../command.ts';
import { VARIABLE_FLAGS } from '../common-flags.ts';
import { switchFlag, textFlag } from '../flags.ts';
import { openInstallView } from '../install-view.ts';
import { projectSettings } from '../project.ts';

export const command = defineCommand({
  description: 'Installs the modules that the configuration calls. "init" does this too.',
  flags: {
    update: switchFlag('Fetch installed modules again, in their newest allowed versions.'),
    'test-directory': textFlag('FOLDER', 'Look for test files here instead of in "tests".'),
    json: switchFlag('Print a stream of JSON objects, one on each line.'),
    ...VARIABLE_FLAGS,
  },
  async run(input, cli) {
    const { observe } = openInstallView(input.flags.json, cli);
    const options = {
      upgrade: input.flags.update,
      testFolder: input.flags['test-directory'],
      signal: cli.signal,
      observe,
    };
    const { diagnostics } = await installModules(projectSettings(input, cli), options);
    cli.report(diagnostics);
    return hasErrors(diagnostics) ? 1 : 0;
  },
});
