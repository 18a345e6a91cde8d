import { resolve } from 'node:path';
import { refuseErrors } from '../../../../shared/diagnostic.ts';
import { providerRequirements } from '../../../engine/config/requirements.ts';
import { mirrorProviders } from '../../../install/providers/other-platforms.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';
import { loadFolder } from '../../project.ts';
import { PLATFORM_FLAG, platformOptions } from './fetching.ts';

export const command = defineCommand({
  operands: { usage: 'FOLDER', min: 1, max: 1 },
  description:
    'Adds the providers that the configuration needs to a folder. It can be used as a filesystem mirror, or be served as a network mirror.',
  flags: { ...PLATFORM_FLAG, ...VARIABLE_FLAGS },
  async run(input, cli) {
    const options = platformOptions(input.flags.platform, cli);
    const project = await loadFolder(input, cli);
    refuseErrors(project.fileDiagnostics);
    const target = resolve(cli.folder, ...input.operands);
    cli.report(await mirrorProviders(project, providerRequirements(project.configuration).values(), target, options));
    cli.terminal.print(`The mirror in ${target} is up to date.`);
    return 0;
  },
});
