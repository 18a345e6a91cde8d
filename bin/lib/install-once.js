import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './user-folders.js';

const POLL_MILLISECONDS = 200;

/**
 * Fills a folder in the user's cache, unless an earlier run completed it. Another recipe gives another folder.
 * @param {string} name
 * @param {readonly string[]} recipe
 * @param {(folder: string) => void} install
 * @returns {string} the folder
 */
export function installOnce(name, recipe, install) {
  const tools = join(cacheFolder(process.env), 'tools');
  const folder = join(tools, `${name}-${createHash('sha256').update(recipe.join(' ')).digest('hex').slice(0, 8)}`);
  const complete = join(folder, '.complete');
  if (existsSync(complete)) return folder;

  mkdirSync(tools, { recursive: true });
  const lock = `${folder}.lock`;
  acquire(lock);
  try {
    if (!existsSync(complete)) {
      rmSync(folder, { recursive: true, force: true });
      install(folder);
      writeFileSync(complete, '');
    }
  } finally {
    rmSync(lock, { force: true });
  }
  return folder;
}

/**
 * Installs packages from conda-forge, once.
 * @param {string} name
 * @param {readonly string[]} packages
 * @param {string} notice printed when there is something to install
 * @returns {string} the folder that holds their `bin/`
 */
export function condaEnvironment(name, packages, notice = `Installing ${name} from conda-forge.`) {
  return installOnce(name, packages, (folder) => {
    if (spawnSync('micromamba', ['--version']).error) {
      throw new Error(`Installing ${name} from conda-forge needs micromamba, which is not on PATH.`);
    }
    console.error(notice);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    const { status } = spawnSync('micromamba', ['create', '--yes', '--quiet', '-p', folder, ...channel, ...packages], {
      // Standard output belongs to the command that the user asked for.
      stdio: ['ignore', 2, 2],
    });
    if (status !== 0) throw new Error(`micromamba could not install ${packages.join(' ')}.`);
  });
}

/** @param {string} lock */
function acquire(lock) {
  for (;;) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      return;
    } catch (thrown) {
      if (codeOf(thrown) !== 'EEXIST') throw thrown;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MILLISECONDS);
    if (isAbandoned(lock)) rmSync(lock, { force: true });
  }
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    const holder = Number(readFileSync(lock, 'utf8'));
    return holder === 0 || !process.kill(holder, 0);
  } catch (thrown) {
    return codeOf(thrown) === 'ESRCH';
  }
}

/** @param {unknown} thrown */
function codeOf(thrown) {
  return thrown instanceof Error && 'code' in thrown ? thrown.code : undefined;
}
