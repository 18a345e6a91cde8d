// To prepare a package from Git, npm runs "npm install" in a temporary clone. Under "npm install -g" that second npm
// inherits the global setting: it empties the real installation's folder and puts a link to the clone in its place.
// The package bundles its dependencies, so that npm has unpacked nothing there yet, and the link is all that is wrong.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../bin/lib/freshness.js';

/** Gives npm a real folder to unpack into. Otherwise it would unpack into the clone, which it then deletes. */
export function undoGlobalLinkToClone(): void {
  const { npm_config_global_prefix: prefix, npm_package_resolved: packed } = process.env;
  if (prefix === undefined || packed === undefined || !/[\\/]git-clone\w+$/.test(packed)) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'groundplan');
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
