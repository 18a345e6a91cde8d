import { expect, test } from 'vitest';
import { scratchProject, succeeds } from '../support/project.ts';

test('builds a project from an empty folder', async () => {
  const project = scratchProject();
  const edit = (...words: string[]) => succeeds(project.groundplan('edit', ...words));
  await edit('add', 'terraform_data.a');
  await edit('add', 'terraform_data.b');
  await edit('set', 'terraform_data.a', 'input', '-1');
  await edit('set', 'terraform_data.b', 'lifecycle.prevent_destroy', 'true');
  await edit('connect', 'terraform_data.b', 'terraform_data.a');
  expect(project.read('main.tf')).toBe(`resource "terraform_data" "a" {
  input = -1
}

resource "terraform_data" "b" {
  input = terraform_data.a.output

  lifecycle {
    prevent_destroy = true
  }
}
`);
});

const TEXT = 'resource "terraform_data" "a" {}\n\noutput "o" {\n  value = terraform_data.a.id\n}\n';

test.each([[['-diff', 'set']], [['set', '-diff']]])('%j prints the change and writes nothing', async (words) => {
  const project = scratchProject({ 'main.tf': TEXT });
  const { stdout } = await succeeds(project.groundplan('edit', ...words, 'output.o', 'value', '1'));
  expect(stdout).toContain('--- a/main.tf\n+++ b/main.tf\n');
  expect(stdout).toContain('-  value = terraform_data.a.id\n+  value = 1\n');
  expect(project.read('main.tf')).toBe(TEXT);
});

test.each([
  [['remove', 'terraform_data.a'], 'output.o refers to it'],
  [['remove', 'terraform_data.aa'], 'Did you mean "terraform_data.a"'],
  [['rename', 'terraform_data.a', 'other_type.a'], 'Only the name can change'],
  [['set', 'terraform_data.a', 'input', '[1'], 'Unterminated'],
  [['add'], 'Wrong number of arguments'],
])('%j is refused with its cause', async (words, cause) => {
  const project = scratchProject({ 'main.tf': TEXT });
  expect(await project.groundplan('edit', ...words)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(project.read('main.tf')).toBe(TEXT);
});
