// The package as a stranger gets it. npm clones the last commit, so this does not see uncommitted changes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { appRoot } from '../src-main/app-root.ts';
import { scratchProject, startProgram, succeeds } from './support/project.ts';
import { scratchFolder } from './support/scratch.ts';

const INSTALL_MILLISECONDS = 900_000;

test(
  'a global install from Git applies a project, and carries the window and the licences',
  { timeout: INSTALL_MILLISECONDS },
  async () => {
    const prefix = scratchFolder();
    const words = ['install', '--global', '--prefix', prefix, '--prefer-offline', `git+${pathToFileURL(appRoot).href}`];
    await succeeds(startProgram('npm', words, scratchFolder(), process.env).finished);

    const project = scratchProject({ 'main.tf': 'resource "random_pet" "name" {}\n' });
    const groundplan = (...command: string[]) =>
      startProgram(join(prefix, 'bin', 'groundplan'), command, project.folder, project.environment).finished;
    await succeeds(groundplan('init'));
    await succeeds(groundplan('apply', '-auto-approve'));
    expect((await project.tofu('state', 'list')).stdout).toBe('random_pet.name\n');

    const carried = [
      'dist/renderer/index.html',
      'dist/desktop/main.cjs',
      'LICENSE',
      'NOTICE.txt',
      'assets/licences/GPL-3.0.txt',
    ];
    expect(carried.filter((file) => !existsSync(join(prefix, 'lib/node_modules/groundplan', file)))).toEqual([]);
  },
);
