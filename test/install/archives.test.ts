import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { create, WriteEntry } from 'tar';
import { expect, test } from 'vitest';
import { extractArchive } from '../../src-main/install/archives.ts';
import { zipOf } from '../support/registry.ts';
import { scratchFolder } from '../support/scratch.ts';

const bytesOf = async (stream: ReadableStream) => Buffer.from(await new Response(stream).arrayBuffer());
const tarOf = (path: string) =>
  bytesOf(create({ preservePaths: true, gzip: true }, [new WriteEntry({ path }, 'content')]));

async function renamedZip(name: string) {
  const placeholder = 'x'.repeat(name.length);
  return Buffer.from(
    (await zipOf({ [placeholder]: 'content' })).toString('latin1').replaceAll(placeholder, name),
    'latin1',
  );
}

function tarWithLink(target: string) {
  const cwd = scratchFolder();
  symlinkSync(target, join(cwd, 'link'));
  return bytesOf(create({ cwd }, ['link']));
}

test.each([
  ['zip', () => zipOf({ 'a/': '', 'a/b.tf': 'content' })],
  ['tgz', () => tarOf('./a/b.tf')],
])('%s is unpacked', async (format, make) => {
  const folder = scratchFolder({ archive: await make() });
  await extractArchive(format, join(folder, 'archive'), join(folder, 'out'));
  expect(readFileSync(join(folder, 'out/a/b.tf'), 'utf8')).toBe('content');
});

test.each([
  ['zip', 'a name that leads out', () => renamedZip('../escaped')],
  ['zip', 'a name that leads out on Windows', () => renamedZip('..\\escaped')],
  ['zip', 'a missing end', async () => (await zipOf({ a: 'content' })).subarray(0, -10)],
  ['tgz', 'a name that leads out', () => tarOf('../escaped')],
  ['tgz', 'a missing end', async () => (await tarOf('a')).subarray(0, 40)],
  ['tar', 'a link that leads out', () => tarWithLink('../archive')],
  ['rar', 'an unknown format', () => tarOf('a')],
])('%s with %s is refused', async (format, _, make) => {
  const folder = scratchFolder({ archive: await make() });
  await expect(extractArchive(format, join(folder, 'archive'), join(folder, 'out'))).rejects.toThrow(
    'cannot be unpacked',
  );
  expect(readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()).toEqual(['archive', 'out']);
});
