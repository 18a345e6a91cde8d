// Whole documents and streams, compared with OpenTofu's for the same folder and the same state.
import { beforeAll, describe, expect, test } from 'vitest';
import { parseExactJson } from '../../shared/exact-json.ts';
import { scratchProject, succeeds } from '../support/project.ts';

const FILES = {
  'main.tf': `
terraform {
  required_providers {
    random = { source = "hashicorp/random", version = ">= 3.1, < 4" }
    tls    = { source = "hashicorp/tls" }
  }
}
provider "random" { alias = "other" }
provider "tls" {
  proxy { from_env = false }
}
variable "round" {
  type        = number
  default     = 1
  description = "Which edition."
  validation {
    condition     = var.round > 0
    error_message = "Too small."
  }
}
variable "token" {
  sensitive = true
  default   = "swordfish"
}
variable "shape" {
  type    = object({ names = set(string), size = optional(number, 9007199254740993) })
  default = { names = ["b", "a"] }
}
resource "random_password" "key" { length = 8 + var.round }
resource "local_file" "page" {
  filename   = "page.txt"
  content    = "round \${var.round}"
  depends_on = [module.shelf]
  lifecycle { create_before_destroy = false }
}
resource "terraform_data" "mixed" {
  count = 3 - var.round
  input = { token = var.token, list = [1, random_password.key.id], shape = var.shape, "__proto__" = count.index }
  provisioner "local-exec" { command = "echo \${self.id}" }
  lifecycle {
    precondition {
      condition     = var.round < 9
      error_message = "Too large."
    }
  }
}
resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "tls_cert_request" "request" {
  private_key_pem = tls_private_key.key.private_key_pem
  subject { common_name = "round-\${var.round}.example.test" }
}
data "local_file" "page" { filename = local_file.page.filename }
module "shelf" {
  source    = "./shelf"
  for_each  = toset(["a", "b.c"])
  name      = "\${each.key}-\${var.round}"
  providers = { random = random.other }
}
check "early" {
  assert {
    condition     = var.round == 1
    error_message = "Not the first round."
  }
}
output "pet" { value = module.shelf["a"].pet }
output "shape" { value = var.shape }
output "key" {
  value       = random_password.key.result
  sensitive   = true
  description = "The key."
}
`,
  'shelf/main.tf': `
terraform {
  required_providers {
    random = { source = "hashicorp/random" }
  }
}
variable "name" { type = string }
resource "random_pet" "pet" { prefix = var.name }
module "inner" { source = "./inner" }
output "pet" { value = random_pet.pet.id }
`,
  'shelf/inner/main.tf': 'resource "null_resource" "leaf" {}',
};

const project = scratchProject(FILES);
const TOOLS = ['groundplan', 'tofu'] as const;

async function fromBoth(words: (tool: string) => string[], read: (stdout: string) => unknown = parseExactJson) {
  const results = [];
  for (const tool of TOOLS) results.push(read((await succeeds(project.run(tool, words(tool)))).stdout));
  return results;
}

const sorted = (list) => list?.toSorted((left, right) => (JSON.stringify(left) < JSON.stringify(right) ? -1 : 1));

/** Wording and times are our own, and OpenTofu's order of attributes and of concurrent events is arbitrary. */
function planDocument(stdout: string) {
  const { timestamp: _time, relevant_attributes: relevant, ...plan } = parseExactJson(stdout);
  // OpenTofu loses the schema's sensitive marks on a replaced object in planned_values; we keep them.
  const replaced = plan.resource_changes
    .filter(({ change }) => change.actions.length === 2)
    .map(({ address }) => address);
  for (const resource of plan.planned_values.root_module.resources ?? []) {
    if (replaced.includes(resource.address)) delete resource.sensitive_values;
  }
  // A plan that only destroys reads nothing, so we list no relevant attributes for it.
  const destroys = plan.resource_changes.every(({ change }) => change.actions[0] === 'delete');
  return { ...plan, relevant: destroys ? [] : sorted(relevant) };
}

function events(stdout: string) {
  const messages = stdout.trim().split('\n').map(parseExactJson);
  const shapes = messages.map(({ type, '@level': level, '@module': module, change, changes, outputs, hook, ui }) => ({
    type,
    level,
    module,
    change,
    changes,
    outputs,
    ui,
    hook: hook && { ...hook, elapsed_seconds: typeof hook.elapsed_seconds },
  }));
  return shapes.toSorted((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1));
}
const keyOf = ({ type, change, hook }) => `${type} ${(change ?? hook)?.resource.addr}`;

async function expectSamePlan(...flags: string[]) {
  const [ourEvents, theirEvents] = await fromBoth((tool) => ['plan', '-json', `-out=${tool}.plan`, ...flags], events);
  const [ours, theirs] = await fromBoth((tool) => ['show', '-json', `${tool}.plan`], planDocument);
  expect.soft(ours).toEqual(theirs);
  expect.soft(ourEvents).toEqual(theirEvents);
}

beforeAll(() => succeeds(project.groundplan('init')));

test('the first plan', () => expectSamePlan());

describe('after an apply', () => {
  beforeAll(() => succeeds(project.groundplan('apply', '-auto-approve')));

  test.each([
    [['show', '-json']],
    [['show', '-json', '-config']],
    [['show', '-json', '-module=shelf']],
    [['output', '-json']],
    [['validate', '-json']],
  ])('%j', async (words) => {
    const [ours, theirs] = await fromBoth(() => words);
    // For a state, OpenTofu gives the version that wrote it.
    expect({ ...ours, terraform_version: '' }).toEqual({ ...theirs, terraform_version: '' });
  });

  test('text that scripts read', async () => {
    const [ours, theirs] = await fromBoth(() => ['output', '-no-color'], String);
    expect(ours).toBe(theirs);
    const input =
      'var.shape\ntype([var.shape, tomap({ a = tolist([{}]) })])\n[\n  module.shelf["a"].pet,\n  var.token\n]\n';
    const ourAnswers = await succeeds(project.run('groundplan', ['console'], { input }));
    const theirAnswers = await succeeds(project.run('tofu', ['console'], { input }));
    expect(ourAnswers.stdout).toBe(theirAnswers.stdout);
  });

  test('no secret is shown unasked', async () => {
    const key = (await project.groundplan('output', '-raw', 'key')).stdout;
    for (const words of [['show'], ['state', 'show', 'random_password.key'], ['plan', '-destroy']]) {
      const { stdout } = await succeeds(project.groundplan(...words));
      expect([stdout.includes('PRIVATE KEY'), stdout.includes(key)]).toEqual([false, false]);
    }
    expect((await project.groundplan('state', 'show', '-show-sensitive', 'tls_private_key.key')).stdout).toContain(
      'PRIVATE KEY',
    );
  });

  test('a plan that changes', () => expectSamePlan('-var', 'round=2'));
  test('a plan that destroys', () => expectSamePlan('-destroy'));
});

test('the stream of an apply', async () => {
  const main = `resource "terraform_data" "a" {
    provisioner "local-exec" { command = "echo hello" }
  }
  output "a" { value = [1] }`;
  const streams = await Promise.all(
    TOOLS.map((tool) => succeeds(scratchProject({ 'main.tf': main }).run(tool, ['apply', '-json', '-auto-approve']))),
  );
  const [ours, theirs] = streams.map(({ stdout }) =>
    stdout
      .trim()
      .split('\n')
      .map(parseExactJson)
      .map(({ type, hook = {}, changes, outputs }) => [type, Object.keys(hook).sort(), changes, outputs]),
  );
  expect(ours).toEqual(theirs);
});

test('validate -json gives the places that OpenTofu gives', async () => {
  const calls = ['upper(["a"])', 'upper(({ a = 1 }))', 'upper(tolist(["a"]))', 'upper(true ? [1] : [2])', 'abs("abc")'];
  const outputs = calls.map((call, index) => `output "o${index}" { value = ${call} }\n`);
  const faulty = scratchProject({ 'main.tf': `resource "random_integer" "é" {\n  min = 1\n}\n${outputs.join('')}` });
  await succeeds(faulty.groundplan('init'));
  const outcomes = await Promise.all(TOOLS.map((tool) => faulty.run(tool, ['validate', '-json'])));
  const [ours, theirs] = outcomes.map(({ status, stdout }) => {
    const places = JSON.parse(stdout).diagnostics.map(({ range, snippet }) => ({
      range,
      ...snippet,
      values: [],
      function_call: undefined,
    }));
    return { status, places: places.sort((left, right) => left.start_line - right.start_line) };
  });
  expect(theirs.places).toHaveLength(6);
  expect(ours).toEqual(theirs);
});
