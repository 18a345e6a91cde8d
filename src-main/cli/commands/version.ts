import { VERSION } from '../../app-root.ts';
import { LANGUAGE_LEVEL } from '../../engine/config/language-level.ts';
import { platformName, THIS_PLATFORM } from '../../install/providers/platform.ts';
import { lockedVersions } from '../../operations/providers.ts';
import { defineCommand } from '../command.ts';
import { switchFlag } from '../flags.ts';

const PLATFORM = platformName(THIS_PLATFORM);

export const command = defineCommand({
  description: 'Prints the version of Groundplan, the language level that it implements, and the locked providers.',
  flags: { json: switchFlag('Print JSON. Its terraform_version is the language level.') },
  run({ flags }, { folder, terminal }) {
    const providers = [...lockedVersions(folder)];
    const data = {
      terraform_version: LANGUAGE_LEVEL,
      groundplan_version: VERSION,
      platform: PLATFORM,
      provider_selections: Object.fromEntries(providers),
    };
    const lines = [
      `Groundplan v${VERSION} (language of OpenTofu v${LANGUAGE_LEVEL})`,
      `on ${PLATFORM}`,
      ...providers.map(([name, version]) => `+ provider ${name} v${version}`),
    ];
    terminal.print(flags.json ? JSON.stringify(data, undefined, 2) : lines.join('\n'));
    return Promise.resolve(0);
  },
});
