import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { appRoot } from '../../src-main/app-root.ts';
import { scratchProject, succeeds } from '../support/project.ts';
import { startMoto } from '../support/servers.ts';
import { condaProgram } from '../support/toolchain.ts';

const OPA = { GROUNDPLAN_OPA: condaProgram('opa', 'opa=1.17') };
const MAIN = `
variable "token" {
  sensitive = true
  default   = "swordfish"
}
resource "terraform_data" "door" {
  for_each = toset(["front door"])
  input    = var.token
}`;

async function applied(rules: Record<string, string>, environment = {}) {
  const project = scratchProject({ 'main.tf': MAIN, ...rules }, { ...OPA, ...environment });
  const { status, stdout, stderr } = await project.groundplan('apply', '-auto-approve', '-policy=policy');
  const created = (await project.groundplan('state', 'list')).stdout !== '';
  return { status, created, text: stdout + stderr };
}

const main = (rules: string) => ({ 'policy/main.rego': `package main\n${rules}\n` });

test('a deny blocks the apply, names the resource and hides secrets', async () => {
  const rule = `deny contains sprintf("%s holds %s.", [r.address, r.change.after.input]) if some r in input.resource_changes`;
  const { status, created, text } = await applied(main(rule));
  expect([status, created]).toEqual([1, false]);
  expect(text).toContain('with terraform_data.door["front door"],');
  expect(text).toContain('holds (sensitive value).');
  expect(text).not.toContain('swordfish');
});

test.each([
  ['a warning', main('warn contains "Mind the door." if true\ndeny contains "never" if false'), 'Mind the door.'],
  [
    'an exception',
    main('deny_doors contains "No doors." if true\nexception contains ["doors"] if true'),
    'Apply complete!',
  ],
])('%s lets it through', async (_name, rules, text) => {
  expect(await applied(rules)).toEqual({ status: 0, created: true, text: expect.stringContaining(text) });
});

test.each([
  [
    'a rule in another package',
    { 'policy/a/b.rego': 'package shop.doors\nviolation contains {"msg": "Shut."} if true' },
    'Shut.',
  ],
  ['a rule that is only true', main('deny if input.format_version'), 'The rule deny holds.'],
  ['a rule whose keys are messages', main('deny[msg] if msg := "Keyed."'), 'Keyed.'],
  ['a syntax error', main('deny contains msg if {'), 'main.rego line'],
  ['a function that fails', main('deny contains "x" if to_number(input.timestamp) > 1'), 'to_number'],
  ['a folder without rules', main('allow := true'), 'No .rego file'],
  ['a missing folder', {}, 'no such file'],
])('%s blocks it', async (_name, rules, text) => {
  expect(await applied(rules)).toEqual({ status: 1, created: false, text: expect.stringContaining(text) });
});

test('a missing opa blocks it', async () => {
  const outcome = await applied(main('warn contains "x" if true'), { GROUNDPLAN_OPA: 'no-such-opa' });
  expect(outcome).toEqual({ status: 1, created: false, text: expect.stringContaining('is not installed') });
});

test('a saved plan is checked when it is applied', async () => {
  const project = scratchProject({ 'main.tf': MAIN, ...main('deny contains "Shut." if true') }, OPA);
  await succeeds(project.groundplan('plan', '-out=saved.plan'));
  expect(await project.groundplan('apply', '-policy=policy', 'saved.plan')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Shut.'),
  });
  expect((await project.groundplan('state', 'list')).stdout).toBe('');
});

describe('the sample', () => {
  let moto;
  beforeAll(async () => {
    moto = await startMoto();
  });
  afterAll(() => moto.stop());

  test('denies each way of making a bucket public, and nothing else', async () => {
    const policy = (name: string, principal: string) => `resource "aws_s3_bucket_policy" "${name}" {
      bucket = "shop"
      policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:GetObject", Principal = ${principal} }] })
    }`;
    const guard = (name: string, on: boolean) => `resource "aws_s3_bucket_public_access_block" "${name}" {
      bucket = "shop"
      block_public_acls = true
      block_public_policy = ${on}
      ignore_public_acls = true
      restrict_public_buckets = true
    }`;
    const acl = (name: string, canned: string) =>
      `resource "aws_s3_bucket_acl" "${name}" {\nbucket = "shop"\nacl = "${canned}"\n}`;
    const blocks = [
      'resource "aws_s3_bucket" "shop" { bucket = "shop" }',
      policy('open', '{ AWS = ["*"] }'),
      guard('open', false),
      acl('open', 'public-read'),
      policy('shut', '{ AWS = "123456789012" }'),
      guard('shut', true),
      acl('shut', 'private'),
    ];
    const sample = readFileSync(join(appRoot, 'assets/policies/no-public-buckets.rego'), 'utf8');
    const project = scratchProject(
      { 'main.tf': blocks.join('\n'), 'policy/buckets.rego': sample },
      { ...OPA, ...moto.environment },
    );
    await succeeds(project.groundplan('init'));
    const { status, stderr } = await project.groundplan('plan', '-policy=policy');
    expect([status, ...stderr.match(/(?<=with )\S+(?=,)/g).sort()]).toEqual([
      1,
      'aws_s3_bucket_acl.open',
      'aws_s3_bucket_policy.open',
      'aws_s3_bucket_public_access_block.open',
    ]);
  });
});
