import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, SAMPLES } from '../../src-main/host/new-project.ts';
import { scratchFolder } from '../support/scratch.ts';

test('a new project ignores state, saved plans and variable files', async () => {
  const folder = await createProject(scratchFolder(), 'my shop');
  expect(readdirSync(folder)).toEqual(['.gitignore']);
  const lines = readFileSync(join(folder, '.gitignore'), 'utf8').split('\n');
  expect(lines).toEqual(expect.arrayContaining(['.terraform/', '*.tfstate', '*.tfstate.*', '*.tfplan', '*.tfvars']));
});

test.each(SAMPLES)('the sample $id is copied', async ({ id }) => {
  expect(readdirSync(await createProject(scratchFolder(), 'copy', id))).toContain('main.tf');
});

test.each([
  ['', undefined, 'Invalid project name'],
  ['..', undefined, 'Invalid project name'],
  ['a/b', undefined, 'Invalid project name'],
  ['taken', 'first-steps', 'exists already'],
  ['new', '../..', 'Unknown sample'],
])('the name "%s" with the sample %s is refused', async (name, sample, message) => {
  const parent = scratchFolder({ 'taken/main.tf': 'mine' });
  await expect(createProject(parent, name, sample)).rejects.toThrow(message);
  expect(readdirSync(parent, { recursive: true })).toEqual(['taken', 'taken/main.tf']);
});
