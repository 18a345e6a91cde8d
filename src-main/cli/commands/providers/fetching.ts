// What `providers lock` and `providers mirror` share.
import type { PlatformOptions } from '../../../install/providers/other-platforms.ts';
import { parsePlatform, THIS_PLATFORM } from '../../../install/providers/platform.ts';
import type { Invocation } from '../../command.ts';
import { listFlag, usageError } from '../../flags.ts';
import { openInstallView } from '../../install-view.ts';

export const PLATFORM_FLAG = {
  platform: listFlag(
    'OS_ARCH',
    'Fetch for this platform, such as darwin_arm64. May be repeated. By default, this one.',
  ),
};

export function platformOptions(names: readonly string[], cli: Invocation): PlatformOptions {
  const platforms = [...new Set(names)].map((name) => {
    const platform = parsePlatform(name);
    if (!platform) throw usageError('Invalid platform', `"${name}" is not of the form OS_ARCH, such as linux_amd64.`);
    return platform;
  });
  return {
    platforms: platforms.length > 0 ? platforms : [THIS_PLATFORM],
    signal: cli.signal,
    observe: openInstallView(false, cli).observe,
  };
}
