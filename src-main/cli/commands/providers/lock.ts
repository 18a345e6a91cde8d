import { parseProviderSource, printProvider } from '../../../../shared/address/provider.ts';
import { refuseErrors } from '../../../../shared/diagnostic.ts';
import type { Configuration } from '../../../engine/config/model.ts';
import { providerRequirements } from '../../../engine/config/requirements.ts';
import type { InstallMethod } from '../../../install/cli-config/installation.ts';
import { LOCK_FILE } from '../../../install/lock-file.ts';
import { lockPlatforms } from '../../../install/providers/other-platforms.ts';
import type { Requirement } from '../../../install/providers/requirements.ts';
import { EVERY_PROVIDER } from '../../../install/providers/sources.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';
import { textFlag, usageError } from '../../flags.ts';
import { loadFolder } from '../../project.ts';
import { PLATFORM_FLAG, platformOptions } from './fetching.ts';

function chosenMirror(path: string | undefined, url: string | undefined): InstallMethod | undefined {
  if (path && url) throw usageError('Conflicting options', '-fs-mirror and -net-mirror cannot be used together.');
  if (path) return { kind: 'filesystem_mirror', path, ...EVERY_PROVIDER };
  if (!url) return undefined;
  if (URL.parse(url)?.protocol !== 'https:') throw usageError('Invalid option', '-net-mirror takes an https:// URL.');
  return { kind: 'network_mirror', url, ...EVERY_PROVIDER };
}

function chosenProviders(configuration: Configuration, sources: readonly string[]): Requirement[] {
  const required = providerRequirements(configuration);
  if (sources.length === 0) return [...required.values()];
  return sources.map((source) => {
    const provider = parseProviderSource(source, configuration.registry);
    const requirement = provider && required.get(printProvider(provider));
    if (!requirement) throw usageError('Unknown provider', `The configuration does not require "${source}".`);
    return requirement;
  });
}

export const command = defineCommand({
  operands: { usage: '[PROVIDER...]', min: 0, max: Infinity },
  description:
    'Fetches packages from their own registries, whatever mirrors are configured, and adds their hashes to the lock file. It installs nothing.',
  flags: {
    ...PLATFORM_FLAG,
    'fs-mirror': textFlag('FOLDER', 'Take the packages from this filesystem mirror.'),
    'net-mirror': textFlag('URL', 'Take the packages from this network mirror.'),
    ...VARIABLE_FLAGS,
  },
  async run(input, cli) {
    const { flags } = input;
    const options = {
      ...platformOptions(flags.platform, cli),
      mirror: chosenMirror(flags['fs-mirror'], flags['net-mirror']),
    };
    const project = await loadFolder(input, cli);
    refuseErrors(project.fileDiagnostics);
    const { changed, warnings } = await lockPlatforms(
      project,
      chosenProviders(project.configuration, input.operands),
      options,
    );
    cli.report(warnings);
    cli.terminal.print(changed ? `${LOCK_FILE} was updated. Review and commit it.` : `${LOCK_FILE} needs no change.`);
    return 0;
  },
});
