import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writePrivateFile, writeWhole } from '../../src-main/system/files.ts';
import { scratchFolder } from '../support/scratch.ts';

test.each([writeWhole, writePrivateFile])('%o writes into a special file, and leaves it in place', async (write) => {
  const pipe = join(scratchFolder(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  const [received] = await Promise.all([readFile(pipe, 'utf8'), write(pipe, 'text')]);
  expect([received, lstatSync(pipe).isFIFO()]).toEqual(['text', true]);
});

test('a private file is written through a link', async () => {
  const folder = scratchFolder({ real: 'old' });
  const [link, real] = [join(folder, 'link'), join(folder, 'real')];
  symlinkSync('real', link);
  await writePrivateFile(link, 'new');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect([readFileSync(real, 'utf8'), statSync(real).mode & 0o777]).toEqual(['new', 0o600]);
});
