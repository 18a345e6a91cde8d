import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** @typedef {Readonly<Record<string, string | undefined>>} Environment */

/**
 * Holds what cannot be made again: recent projects, trust, run history and journals.
 * @param {Environment} environment
 * @returns {string}
 */
export function dataFolder(environment) {
  if (environment.GROUNDPLAN_DATA_DIR) return resolve(environment.GROUNDPLAN_DATA_DIR);
  const home = environment.HOME || homedir();
  if (process.platform === 'darwin') return join(home, 'Library', 'Application Support', 'Groundplan');
  if (process.platform === 'win32') return join(environment.APPDATA || join(home, 'AppData', 'Roaming'), 'Groundplan');
  return join(environment.XDG_DATA_HOME || join(home, '.local', 'share'), 'groundplan');
}

/**
 * Holds what is safe to delete.
 * @param {Environment} environment
 * @returns {string}
 */
export function cacheFolder(environment) {
  if (environment.GROUNDPLAN_CACHE_DIR) return resolve(environment.GROUNDPLAN_CACHE_DIR);
  const home = environment.HOME || homedir();
  if (process.platform === 'darwin') return join(home, 'Library', 'Caches', 'Groundplan');
  if (process.platform === 'win32') {
    return join(environment.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Groundplan', 'Cache');
  }
  return join(environment.XDG_CACHE_HOME || join(home, '.cache'), 'groundplan');
}
