// The smaller commands and options, each run by both tools on the same folder.
import { describe, expect, test } from 'vitest';
import { scratchProject, succeeds, type ScratchProject } from '../support/project.ts';
import type { Files } from '../support/scratch.ts';

type Tool = 'groundplan' | 'tofu';

/** Plays the same steps with each tool in a new folder, and expects both to see `expected`. */
async function expectOfBoth(files: Files, expected: unknown, play: (run: Run, project: ScratchProject) => unknown) {
  for (const tool of ['groundplan', 'tofu'] satisfies Tool[]) {
    const project = scratchProject(files);
    const run: Run = (line, input) => project.run(tool, line.split(' '), { input });
    expect(await play(run, project), tool).toEqual(expected);
  }
}
type Run = (line: string, input?: string) => ReturnType<ScratchProject['run']>;

const outputOf = async (running: ReturnType<Run>) => (await succeeds(running)).stdout;
const TWO = { 'main.tf': 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n' };

test('refresh stores new outputs and makes nothing', () =>
  expectOfBoth({ 'main.tf': `${TWO['main.tf']}output "word" { value = "new" }` }, ['new', []], async (run) => {
    await succeeds(run('refresh'));
    return [await outputOf(run('output -raw word')), JSON.parse(await outputOf(run('state pull'))).resources];
  }));

test('workspaces are made, selected, shown and deleted', () =>
  expectOfBoth(TWO, ['dev\n', [1, 1, 0, 1, 0], '* default\n\n'], async (run) => {
    await succeeds(run('workspace select -or-create dev'));
    await succeeds(run('apply -auto-approve'));
    const shown = await outputOf(run('workspace show'));
    const statuses = [];
    for (const words of ['delete dev', 'select absent', 'select default', 'delete dev', 'delete -force dev']) {
      statuses.push((await run(`workspace ${words}`)).status);
    }
    return [shown, statuses, await outputOf(run('workspace list'))];
  }));

test('a pulled state can be pushed back from standard input', () =>
  expectOfBoth(TWO, 'terraform_data.a\nterraform_data.b\n', async (run) => {
    await succeeds(run('apply -auto-approve'));
    const pulled = await outputOf(run('state pull'));
    await succeeds(run('state rm terraform_data.a'));
    await succeeds(run('state push -force -', pulled));
    return outputOf(run('state list'));
  }));

test.each([
  ['target', 'terraform_data.a\n'],
  ['exclude', 'terraform_data.b\n'],
])('-%s-file reads addresses between comments', (flag, listed) =>
  expectOfBoth({ ...TWO, list: '# one\n terraform_data.a\n' }, listed, async (run) => {
    await succeeds(run(`apply -auto-approve -${flag}-file=list`));
    return outputOf(run('state list'));
  }),
);

test('taint -allow-missing succeeds without the instance', () =>
  expectOfBoth(TWO, [1, 0], async (run) => {
    await succeeds(run('apply -auto-approve'));
    return [(await run('taint terraform_data.c')).status, (await run('taint -allow-missing terraform_data.c')).status];
  }));

test('console reads on while a bracket is open, but not for one in a string', () =>
  expectOfBoth({}, true, async (run) =>
    (await outputOf(run('console', 'join("", [\n"a${lower("(")}",\n"b"])\n'))).endsWith('"a(b"\n'),
  ));

test('a default keeps the conversions that it had before an override changed its type', () => {
  const variable = (name: string, body: string) => `variable "${name}" {\n${body}\n}\n`;
  const files = {
    'main.tf':
      variable('list', 'type = set(string)\ndefault = ["b", "a", "a"]') +
      variable('text', 'type = string\ndefault = 1') +
      variable('fresh', 'type = string\ndefault = 1') +
      variable('object', 'type = object({ a = optional(string, "first") })\ndefault = {}') +
      'output "all" { value = [var.list, var.text, var.fresh, var.object] }',
    'override.tf':
      variable('list', 'type = list(string)') +
      variable('text', 'type = any') +
      variable('fresh', 'type = any\ndefault = 2') +
      variable('object', 'type = object({ a = optional(string, "second") })'),
  };
  return expectOfBoth(files, [['a', 'b'], '1', 2, { a: 'first' }], async (run) => {
    await succeeds(run('apply -auto-approve'));
    return JSON.parse(await outputOf(run('output -json all')));
  });
});

describe('warnings', () => {
  const REQUIRED = 'terraform {\nrequired_providers {\nterraform = { source = "terraform.io/builtin/terraform" }\n}\n}';
  const repeated = (ofProvider: string, ofUser: string) => ({
    'required.tf': REQUIRED,
    'main.tf': `variable "keys" { default = { a = 1 } }
      provider "terraform" {\nalias = "each"\nfor_each = ${ofProvider}\n}
      resource "terraform_data" "a" {\nfor_each = ${ofUser}\nprovider = terraform.each[each.key]\n}
      module "m" {\nsource = "./m"\nfor_each = ${ofUser}\nproviders = { terraform = terraform.each[each.key] }\n}`,
    'm/main.tf': REQUIRED,
  });

  test.each([
    ['tomap(var.keys)', 'tomap( var.keys )', 2],
    ['var.keys', '{ for key, value in var.keys : key => value if value > 0 }', 0],
    ['{ a = 1 }', '{ a = 1 }', 0],
  ])('a provider with for_each = %s, used with %s', (ofProvider, ofUser, count) =>
    expectOfBoth(repeated(ofProvider, ofUser), count, async (run) => {
      await succeeds(run('init'));
      return JSON.parse(await outputOf(run('validate -json'))).warning_count;
    }),
  );

  test('like ones are shown once, unless that is turned off or they are compact', async () => {
    const project = scratchProject({
      'main.tf': ['a', 'b'].map((name) => `resource "terraform_data" "${name}" { provider = "terraform" }\n`).join(''),
    });
    const headings = async (...flags: string[]) =>
      (await outputOf(project.groundplan('validate', ...flags))).match(/^Warning: .*/gm);
    const heading = 'Warning: Quoted references are deprecated';
    expect(await headings()).toEqual([`${heading} (and 1 more like it)`]);
    expect(await headings('-consolidate-warnings=false')).toEqual([heading, heading]);
    expect(await headings('-compact-warnings')).toEqual([`${heading}, on main.tf line 1 (and 1 more like it)`]);
  });
});

test('graph fails on a cycle, or draws it in red', async () => {
  const project = scratchProject({ 'main.tf': 'locals {\na = local.b\nb = local.a\n}' });
  expect((await project.groundplan('graph')).status).toBe(1);
  expect(await outputOf(project.groundplan('graph', '-draw-cycles'))).toContain(
    '"[root] local.a" -> "[root] local.b" [color = "red"',
  );
});
