// Where OpenTofu crashes, or changes an object that the configuration asks it to leave.
import { expect, test } from 'vitest';
import { optionsFrom, planIn } from '../../support/engine.ts';
import { scratchProject } from '../../support/project.ts';

const ignoring = (what: string, input: string) =>
  `resource "terraform_data" "a" {\ninput = ${input}\nlifecycle { ignore_changes = [${what}] }\n}\n`;

async function appliedThenEdited(before: string, after: string) {
  const project = scratchProject({ 'main.tf': before });
  expect((await (await planIn(project)).apply()).errors).toEqual([]);
  project.write({ 'main.tf': after });
  return project;
}

test.for([
  ['input[0]', 'tolist([1, 1])', 'tolist(["s", "s"])', { value: ['1', 's'], type: ['list', 'string'] }],
  ['input[0]', 'tolist(["s", "s"])', 'tolist([1, 1])', { value: [1, 1], type: ['list', 'number'] }],
  ['input["k"]', 'tomap({ k = 1 })', 'tomap({ j = "s" })', { value: { j: 's', k: '1' }, type: ['map', 'string'] }],
] as const)('ignoring %s while %s becomes %s stores a value of one type', async ([what, before, after, stored]) => {
  const project = await appliedThenEdited(ignoring(what, before), ignoring(what, after));
  expect((await (await planIn(project)).apply()).errors).toEqual([]);
  expect(JSON.parse(project.read('terraform.tfstate')).resources[0].instances[0].attributes.input).toEqual(stored);
});

test('an ignored map stays ignored while its new value is unknown', async () => {
  const unknownMap = 'terraform_data.b.id == "" ? tomap({ k = 1 }) : tomap({ k = 2 })';
  const project = await appliedThenEdited(
    ignoring('input', 'tomap({ k = 1 })'),
    `${ignoring('input', unknownMap)}resource "terraform_data" "b" {}`,
  );
  expect((await planIn(project)).actions).toEqual({ 'terraform_data.a': 'no-op', 'terraform_data.b': 'create' });
});

test('a destroy forgets what a removed block asks to keep', async () => {
  const project = await appliedThenEdited(
    'resource "terraform_data" "a" {}',
    'removed {\nfrom = terraform_data.a\nlifecycle { destroy = false }\n}',
  );
  expect((await planIn(project, optionsFrom(['-destroy']))).actions).toEqual({ 'terraform_data.a': 'forget' });
});
