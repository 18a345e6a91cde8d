// A preview that takes results over must equal one that computes everything.
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createLoadCache } from '../../../src-main/engine/config/load.ts';
import { EarlierResults } from '../../../src-main/engine/plan/earlier-results.ts';
import { DEFAULT_PLAN_OPTIONS } from '../../../src-main/engine/plan/plan.ts';
import { planConfiguration } from '../../../src-main/engine/plan/planner.ts';
import { objectKey } from '../../../src-main/engine/state/state.ts';
import { openProject } from '../../../src-main/operations/project.ts';
import { startProviders } from '../../../src-main/operations/providers.ts';
import { engineContext } from '../../../src-main/operations/run.ts';
import { planIn } from '../../support/engine.ts';
import { scratchProject } from '../../support/project.ts';

/** Each edit picks another text for one of these. The first of each is applied. */
const CHOICES = {
  given: ['size = 2', 'size = 3', '', 'size = 0'],
  fallback: ['1', '2', 'null'],
  secret: ['false', 'true'],
  local: ['"a"', '"b"', 'terraform_data.base.id', 'local.missing', 'file("read.txt")'],
  read: ['one', 'two'],
  template: ['${word}', '${word}${file("read.txt")}'],
  base: ['input = 1', 'input = 2', 'triggers_replace = 1', 'input = 1\ncount = 1', 'input = ('],
  early: ['false', 'true'],
  limit: ['9', '2'],
  source: ['./one', './two'],
  repeat: ['for_each = toset(["x", "y"])', 'for_each = toset(["y"])', ''],
  inner: ['var.given', '[var.given]', 'path.module'],
  output: ['terraform_data.inner.output', 'terraform_data.inner.id', 'upper("x")'],
  name: ['old', 'new'],
  refactoring: [
    '',
    'moved {\nfrom = terraform_data.old\nto = terraform_data.new\n}',
    'import {\nto = terraform_data.new\nid = "first"\n}',
    'import {\nto = terraform_data.new\nid = file("read.txt")\n}',
    'moved {\nfrom = terraform_data.gone\nto = terraform_data.new\n}',
    'import {\nto = terraform_data.alone\nid = "first"\n}',
  ],
  override: ['', 'input = 5', 'input = file("read.txt")'],
  json: ['1', '"${file(\\"read.txt\\")}"', '"${local.word}"'],
  above: ['', '# Moves every block of the file down.'],
} as const;
type Name = keyof typeof CHOICES;
const NAMES = Object.keys(CHOICES) as Name[];

function filesFor(picks: ReadonlyMap<Name, number>) {
  const text = (name: Name) => CHOICES[name][(picks.get(name) ?? 0) % CHOICES[name].length]!;
  const data = (name: string, body: string) => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
  const module = `variable "given" {}\n${data('inner', `input = ${text('inner')}`)}output "out" { value = ${text('output')} }`;
  return {
    'terraform.tfvars': text('given'),
    'read.txt': text('read'),
    'page.tftpl': text('template'),
    'values.tf': `variable "size" {\ndefault = ${text('fallback')}\nsensitive = ${text('secret')}\n}\nlocals { word = ${text('local')} }`,
    'base.tf': data('base', text('base')),
    'main.tf': [
      text('above'),
      data('alone', 'input = "alone"'),
      data('counted', 'count = var.size\ninput = [count.index, local.word]'),
      data(
        'user',
        `triggers_replace = terraform_data.base[*].id\nlifecycle { create_before_destroy = ${text('early')} }`,
      ),
      data(
        'triggered',
        'lifecycle { replace_triggered_by = [terraform_data.counted, terraform_data.overridden.input] }',
      ),
      data(
        'checked',
        `input = var.size\nlifecycle {\npostcondition {\ncondition = self.input < ${text('limit')}\nerror_message = "Too large."\n}\n}`,
      ),
      data('page', 'input = templatefile("page.tftpl", { word = "w" })'),
      data('overridden', 'input = 4'),
      data(text('name'), 'input = "renamed"'),
      data('of_renamed', `input = terraform_data.${text('name')}.id`),
      data('of_module', 'input = module.child'),
      data('of_others', 'input = [terraform_data.page.input, terraform_data.json.input, terraform_data.checked.input]'),
      `module "child" {\nsource = "${text('source')}"\n${text('repeat')}\ngiven = local.word\n}`,
      'output "counted" { value = terraform_data.counted[*].input }',
    ].join('\n'),
    'refactoring.tf': text('refactoring'),
    'main_override.tf': data('overridden', text('override')),
    'more.tf.json': `{ "resource": { "terraform_data": { "json": { "input": ${text('json')} } } } }`,
    'one/main.tf': module,
    'two/main.tf': module,
  };
}

type Files = Record<string, string>;

async function appliedProject(applied: Files = filesFor(new Map())) {
  const scratch = scratchProject(applied);
  const { state, errors } = await (await planIn(scratch)).apply();
  expect(errors).toEqual([]);
  const cache = createLoadCache();
  const providers = startProviders(await openProject(scratch));
  onTestFinished(() => providers.close());
  const options = { ...DEFAULT_PLAN_OPTIONS, refresh: false, preview: true };
  let earlier: EarlierResults | undefined;

  return async function previews(edit: Map<Name, number> | Files) {
    scratch.write(edit instanceof Map ? filesFor(edit) : edit);
    const contextOf = async (settings: object) =>
      engineContext(await openProject({ ...scratch, ...settings }), {
        providers,
        signal: new AbortController().signal,
      });
    const context = await contextOf({ cache });
    earlier = new EarlierResults(context, state, earlier);
    const quick = await planConfiguration(context, state, options, earlier);
    return { quick, whole: await planConfiguration(await contextOf({}), state, options) };
  };
}

function essence({ plan, diagnostics }: Awaited<ReturnType<typeof planConfiguration>>) {
  const { timestamp: _time, relevantAttributes, ...rest } = plan;
  const unordered = (items: readonly object[]) => items.map((item) => JSON.stringify(item)).toSorted();
  return {
    ...rest,
    checks: unordered(plan.checks),
    relevant: unordered(relevantAttributes),
    said: unordered(diagnostics),
  };
}

test('after any edit, a preview that takes results over equals a whole one', async () => {
  const previews = await appliedProject();
  const edit = fc.record({ name: fc.constantFrom(...NAMES), pick: fc.nat(11) });
  const property = fc.asyncProperty(fc.array(edit, { minLength: 8, maxLength: 12 }), async (edits) => {
    const picks = new Map<Name, number>();
    for (const { name, pick } of edits) {
      const { quick, whole } = await previews(picks.set(name, pick));
      expect(essence(quick)).toEqual(essence(whole));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
}, 180_000);

test('an edit inside a moved or an import block counts', async () => {
  const previews = await appliedProject();
  // Each follows a block of its own kind that leaves terraform_data.new to be created.
  for (const refactoring of [4, 1, 5, 2]) {
    const { quick, whole } = await previews(
      new Map([
        ['name', 1],
        ['refactoring', refactoring],
      ]),
    );
    expect(essence(quick)).toEqual(essence(whole));
  }
});

const REQUIRED = 'terraform {\nrequired_providers {\nterraform = { source = "terraform.io/builtin/terraform" }\n}\n}';
const callOf = (repetition: string) => `module "m" {\nsource = "./m"\n${repetition}\n}`;
const MOVED_OUT =
  'resource "terraform_data" "out" {}\nmoved {\nfrom = module.m.terraform_data.in\nto = terraform_data.out\n}';

test.each<[string, Files, Files, Files]>([
  [
    'the provider of a function is no longer required',
    {
      'main.tf': 'resource "terraform_data" "a" { input = provider::terraform::encode_expr(1) }',
      'versions.tf': REQUIRED,
    },
    {},
    { 'versions.tf': '' },
  ],
  [
    "a module's count goes, which brings an object within reach of a move",
    { 'main.tf': callOf('count = 1'), 'm/main.tf': 'resource "terraform_data" "in" {}' },
    { 'm/main.tf': '', 'out.tf': MOVED_OUT },
    { 'main.tf': callOf('') },
  ],
])('a block is planned again when %s', async (_case, applied, before, edit) => {
  const previews = await appliedProject(applied);
  const first = await previews(before);
  const { quick, whole } = await previews(edit);
  expect(essence(whole)).not.toEqual(essence(first.whole));
  expect(essence(quick)).toEqual(essence(whole));
});

test('only what reads an edit, or reads a file, is planned again', async () => {
  const previews = await appliedProject();
  const before = (await previews(new Map())).quick.plan.changes;
  const after = (
    await previews(
      new Map([
        ['base', 1],
        ['above', 1],
      ]),
    )
  ).quick.plan.changes;
  const again = after.filter((change) => !before.includes(change)).map(objectKey);
  expect(again).toEqual(['base', 'checked', 'of_others', 'page', 'user'].map((name) => `terraform_data.${name}`));
});
