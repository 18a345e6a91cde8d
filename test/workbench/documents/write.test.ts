import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judgeChanges } from '../../../src-main/workbench/documents/judge.ts';
import { writeChanges } from '../../../src-main/workbench/documents/write.ts';
import { scratchFolder } from '../../support/scratch.ts';

const contents = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
      const path = join(folder, name);
      return [name, statSync(path).isDirectory() ? 'folder' : readFileSync(path, 'utf8')];
    }),
  );

test('creates, changes and removes files, and leaves nothing else behind', () => {
  const folder = scratchFolder({ 'a.tf': '\uFEFFa\r\n', 'b.tf': 'b' });
  writeChanges(folder, [
    { file: 'a.tf', before: '\uFEFFa\r\n', after: '\uFEFFA\r\n' },
    { file: 'b.tf', before: 'b', after: undefined },
    { file: 'net/c.tf', before: undefined, after: 'c' },
  ]);
  expect(contents(folder)).toEqual({ 'a.tf': '\uFEFFA\r\n', net: 'folder', 'net/c.tf': 'c' });
});

test('keeps modes and symbolic links', () => {
  const folder = scratchFolder({ 'shared/real.tf': 'old' });
  chmodSync(join(folder, 'shared/real.tf'), 0o660);
  symlinkSync('shared/real.tf', join(folder, 'link.tf'));
  writeChanges(folder, [{ file: 'link.tf', before: 'old', after: 'new' }]);
  expect(lstatSync(join(folder, 'link.tf')).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, 'shared/real.tf')).mode & 0o777).toBe(0o660);
  expect(contents(folder)['shared/real.tf']).toBe('new');
});

test.each([
  ['has changed', { file: 'b.tf', before: 'older', after: 'B' }, /b\.tf has been changed by another program/],
  ['has appeared', { file: 'b.tf', before: undefined, after: 'B' }, /b\.tf has been changed by another program/],
  ['has gone', { file: 'gone.tf', before: 'x', after: 'y' }, /gone\.tf has been changed by another program/],
  ['is read-only', { file: 'locked.tf', before: 'l', after: 'L' }, /locked\.tf is read-only/],
  ['cannot be made', { file: 'b.tf/inside.tf', before: undefined, after: 'x' }, /ENOTDIR|EEXIST/],
  ['is another name for the first', { file: 'alias.tf', before: 'a', after: 'other' }, /under two names/],
])('writes nothing when the last file %s', (_case, last, message) => {
  const folder = scratchFolder({ 'a.tf': 'a', 'b.tf': 'b', 'locked.tf': 'l' });
  chmodSync(join(folder, 'locked.tf'), 0o444);
  symlinkSync('a.tf', join(folder, 'alias.tf'));
  const before = contents(folder);
  const changes = [
    { file: 'a.tf', before: 'a', after: 'A' },
    { file: 'x/y/new.tf', before: undefined, after: 'n' },
    last,
  ];
  expect(() => writeChanges(folder, changes)).toThrow(message);
  expect(contents(folder)).toEqual(before);
});

test('hcl2json refuses an edit that breaks a file, and lets a broken file be edited', async () => {
  const [valid, broken] = ['\uFEFFlocals {\r\n  a = 1\r\n}\r\n', 'locals {\n  a = \n'];
  await expect(judgeChanges([{ file: 'main.tf', before: valid, after: broken }])).rejects.toThrow(/invalid syntax/);
  await expect(judgeChanges([{ file: 'new.tf', before: undefined, after: broken }])).rejects.toThrow(/new\.tf/);
  await expect(judgeChanges([{ file: 'main.tf', before: '', after: valid }])).resolves.toBeUndefined();
  await expect(judgeChanges([{ file: 'main.tf', before: broken, after: `${broken}#` }])).resolves.toBeUndefined();
});
