// Features whose effect shows in what a provider is told, or in what is not stored.
import { expect, onTestFinished, test } from 'vitest';
import { DEFAULT_PLAN_OPTIONS } from '../../../src-main/engine/plan/plan.ts';
import { attributeOf } from '../../../src-main/engine/values/inspect.ts';
import { plainJson } from '../../../src-main/engine/values/json.ts';
import { planIn, type Meddling } from '../../support/engine.ts';
import { scratchProject, succeeds } from '../../support/project.ts';
import { startMoto } from '../../support/servers.ts';

test('a write-only argument and provider_meta reach the provider, and the secret is kept nowhere', async () => {
  const moto = await startMoto();
  onTestFinished(moto.stop);
  const text = (version: number) => `
    terraform {
      provider_meta "aws" { user_agent = ["shop/1.0"] }
    }
    variable "secret" { ephemeral = true }
    resource "aws_ssm_parameter" "p" {
      name             = "p"
      type             = "SecureString"
      value_wo         = "\${var.secret}-${version}"
      value_wo_version = ${version}
    }`;
  const project = scratchProject({ 'main.tf': text(1) }, { ...moto.environment, TF_VAR_secret: 'swordfish' });
  await succeeds(project.groundplan('init'));
  const sent: string[] = [];
  const watching: Meddling = {
    provider: (real) => ({
      applyResource(call) {
        sent.push(plainJson(attributeOf(call.config, 'value_wo')!), plainJson(call.meta!));
        return real.applyResource(call);
      },
    }),
  };
  for (const [index, action] of ['create', 'update'].entries()) {
    project.write({ 'main.tf': text(index + 1) });
    const planned = await planIn(project);
    expect(planned.errors).toEqual([]);
    expect(planned.actions).toEqual({ 'aws_ssm_parameter.p': action });
    expect(await planned.json()).not.toContain('swordfish');
    expect((await planned.apply(watching)).errors).toEqual([]);
    expect(project.read('terraform.tfstate')).not.toContain('swordfish');
  }
  const meta = '{"user_agent":["shop/1.0"]}';
  expect(sent).toEqual(['"swordfish-1"', meta, '"swordfish-2"', meta]);
  expect((await planIn(project)).actions).toEqual({ 'aws_ssm_parameter.p': 'no-op' });
});

test('an ephemeral resource is renewed while the run lasts, and closed with its latest private data', async () => {
  const project = scratchProject({
    'main.tf': `
      ephemeral "random_password" "p" { length = 8 }
      resource "terraform_data" "user" { depends_on = [ephemeral.random_password.p] }`,
  });
  await succeeds(project.groundplan('init'));
  const calls: string[] = [];
  const renewed = Promise.withResolvers<void>();
  const { errors } = await planIn(project, DEFAULT_PLAN_OPTIONS, {
    provider: (real) => ({
      async openEphemeral(type, config) {
        return { ...(await real.openEphemeral(type, config)), privateData: Uint8Array.of(1), renewAt: new Date() };
      },
      async renewEphemeral(_type, { privateData }) {
        const round = privateData![0]!;
        calls.push(`renew ${round}`);
        if (round === 2) renewed.resolve();
        return { diagnostics: [], privateData: Uint8Array.of(round + 1), renewAt: round < 2 ? new Date() : undefined };
      },
      planResource: (call) => renewed.promise.then(() => real.planResource(call)),
      async closeEphemeral(_type, { privateData }) {
        calls.push(`close ${privateData![0]}`);
        return { diagnostics: [] };
      },
    }),
  });
  expect(errors).toEqual([]);
  expect(calls).toEqual(['renew 1', 'renew 2', 'close 3']);
});

test('a state of an older schema is upgraded by its provider, as in OpenTofu', async () => {
  const attributes = {
    id: 'abcdefgh',
    result: 'abcdefgh',
    length: 8,
    number: true,
    special: true,
    upper: true,
    lower: true,
  };
  const resource = {
    mode: 'managed',
    type: 'random_string',
    name: 's',
    provider: 'provider["registry.opentofu.org/hashicorp/random"]',
    instances: [{ schema_version: 1, attributes }],
  };
  const files = {
    'main.tf': 'resource "random_string" "s" { length = 8 }',
    'terraform.tfstate': JSON.stringify({ version: 4, serial: 1, lineage: 'l', resources: [resource] }),
  };
  const instances = [];
  for (const tool of ['groundplan', 'tofu'] as const) {
    const project = scratchProject(files);
    await succeeds(project[tool]('init'));
    await succeeds(project[tool]('apply', '-auto-approve'));
    const [{ schema_version, attributes: upgraded }] = JSON.parse(project.read('terraform.tfstate')).resources[0]
      .instances;
    instances.push({ schema_version, upgraded });
  }
  expect(instances[0]).toMatchObject({ schema_version: 2, upgraded: { result: 'abcdefgh', numeric: true } });
  expect(instances[0]).toEqual(instances[1]);
});

test('variables take their values from the same source as in OpenTofu', async () => {
  const sources = ['environment', 'tfvars', 'tfvars-json', 'auto-a', 'auto-b', 'file', 'flag', 'later-file'];
  // Each source sets its own variable and those of all the stronger sources.
  const valuesOf = (source: string) => sources.slice(sources.indexOf(source)).map((name) => [name, source]);
  const native = (source: string) =>
    valuesOf(source)
      .map(([name]) => `${name} = "${source}"\n`)
      .join('');
  const json = (source: string) => JSON.stringify(Object.fromEntries(valuesOf(source)));
  const files = {
    'main.tf': `${sources.map((name) => `variable "${name}" { default = "default" }\n`).join('')}
      output "all" { value = [${sources.map((name) => `var.${name}`).join()}] }`,
    'terraform.tfvars': native('tfvars'),
    'terraform.tfvars.json': json('tfvars-json'),
    'a.auto.tfvars.json': json('auto-a'),
    'b.auto.tfvars': native('auto-b'),
    'file.tfvars': native('file'),
    'later.json': json('later-file'),
  };
  const environment = Object.fromEntries(sources.map((name) => [`TF_VAR_${name}`, 'environment']));
  const flags = ['-var-file=file.tfvars', '-var=flag=flag', '-var=later-file=flag', '-var-file=later.json'];
  for (const tool of ['groundplan', 'tofu'] as const) {
    const project = scratchProject(files, environment);
    await succeeds(project[tool]('apply', '-auto-approve', ...flags));
    expect(JSON.parse(project.read('terraform.tfstate')).outputs.all.value, tool).toEqual(sources);
  }
});
