import { chmodSync, cpSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import lock from '../package-lock.json' with { type: 'json' };
import { appRoot } from '../src-main/app-root.ts';
import { startProgram, succeeds } from './support/project.ts';
import { scratchFolder } from './support/scratch.ts';

const shipped = Object.entries(lock.packages).filter(([path, entry]) => path !== '' && !entry.dev);

test('npm bundles no peer, so each one is a dependency of our own', () => {
  expect(shipped.filter(([, entry]) => entry.peer).map(([path]) => path)).toEqual([]);
});

test('the bundle suits every system, whichever one packs it', () => {
  expect(shipped.filter(([, entry]) => entry.os ?? entry.cpu).map(([path]) => path)).toEqual([]);
});

test.each([
  ['Linux', 'groundplan-app', 'resources'],
  ['macOS', 'My Apps/Contents/MacOS/Groundplan', 'My Apps/Contents/Resources'],
  ['Git Bash', 'Program Files/Groundplan.exe', 'Program Files/resources'],
])("the packaged command line finds its app through a link, in %s's layout", async (_, app, resources) => {
  const folder = scratchFolder({ [app]: '#!/bin/sh\nprintf "%s\\n" "$GROUNDPLAN_APP" "$ELECTRON_RUN_AS_NODE" "$@"\n' });
  chmodSync(join(folder, app), 0o755);
  cpSync(join(appRoot, 'assets/launchers'), join(folder, resources, 'bin'), { recursive: true });
  const link = join(scratchFolder(), 'groundplan');
  symlinkSync(join(folder, resources, 'bin/groundplan'), link);

  const { stdout } = await succeeds(startProgram(link, ['plan', 'a b'], '/', { PATH: process.env.PATH }).finished);
  const [named, ...rest] = stdout.trimEnd().split('\n');
  expect(realpathSync(named)).toBe(join(folder, app));
  expect(rest).toEqual(['1', join(folder, resources, 'app/bin/groundplan.js'), 'plan', 'a b']);
});
