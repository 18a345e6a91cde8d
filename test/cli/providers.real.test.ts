import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { fails, requiring } from '../install/support.ts';
import { scratchProject, succeeds } from '../support/project.ts';

test('"providers schema -json" equals that of OpenTofu', async () => {
  const sources = ['hashicorp/random', 'hashicorp/time', 'hashicorp/tls', 'cyrilgdn/postgresql', 'mastercard/restapi'];
  const project = scratchProject(requiring(Object.fromEntries(sources.map((source) => [source, '']))));
  await fails(project.groundplan('providers', 'schema', '-json'), 'groundplan init');
  await succeeds(project.groundplan('init'));
  const words = ['providers', 'schema', '-json'];
  const [ours, theirs] = await Promise.all([project.groundplan(...words), project.tofu(...words)].map(succeeds));
  expect(JSON.parse(ours!.stdout)).toEqual(JSON.parse(theirs!.stdout));
});

test('"providers" shows what each module and the state need', async () => {
  const project = scratchProject({
    ...requiring({ 'hashicorp/random': '~>3' }),
    'more.tf': 'resource "terraform_data" "a" {}\nmodule "outer" { source = "./outer" }',
    'outer/main.tf': 'resource "time_static" "a" {}\nmodule "inner" { source = "../inner" }',
    'inner/main.tf': '',
  });
  await succeeds(project.groundplan('init'));
  await succeeds(project.tofu('apply', '-auto-approve', '-target=terraform_data.a'));
  expect((await project.groundplan('providers')).stdout).toBe(`Providers required by configuration:
.
├── provider[registry.opentofu.org/hashicorp/random] ~> 3.0
├── provider[terraform.io/builtin/terraform]
└── module.outer
    ├── provider[registry.opentofu.org/hashicorp/time]
    └── module.inner

Providers required by state:
    provider[terraform.io/builtin/terraform]
`);
});

test('a protocol 6 resource is created, changed and destroyed', async () => {
  const stored = new Map<string, string>();
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const path = request.method === 'POST' ? `${request.url}/${JSON.parse(body).id}` : request.url!;
      if (request.method === 'POST' || request.method === 'PUT') stored.set(path, body);
      response.writeHead(stored.has(path) ? 200 : 404).end(stored.get(path));
      if (request.method === 'DELETE') stored.delete(path);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const project = scratchProject({
    ...requiring({ 'mastercard/restapi': '' }),
    'shop.tf': `variable "name" { default = "tea" }
      provider "restapi" {
        uri                  = "http://127.0.0.1:${(server.address() as AddressInfo).port}"
        write_returns_object = true
      }
      resource "restapi_object" "item" {
        path = "/items"
        data = jsonencode({ id = "7", name = var.name })
      }`,
  });
  await succeeds(project.groundplan('init'));
  await succeeds(project.groundplan('apply', '-auto-approve'));
  expect([...stored]).toEqual([['/items/7', '{"id":"7","name":"tea"}']]);
  await succeeds(project.tofu('plan', '-detailed-exitcode'));
  await succeeds(project.groundplan('apply', '-auto-approve', '-var=name=mate'));
  expect(stored.get('/items/7')).toContain('mate');
  await succeeds(project.groundplan('destroy', '-auto-approve'));
  expect(stored.size).toBe(0);
  server.close();
});

test('the built-in functions give the text that OpenTofu gives', async () => {
  const project = scratchProject({
    'main.tf': String.raw`terraform {
      required_providers {
        terraform = { source = "terraform.io/builtin/terraform" }
      }
    }
    locals {
      values = [
        "x$\u0024{y}%%{ $ % \n\r\t\"\\é\u0001\u00a0\U0001F600\U000E0001", -1.5e30, 0.1, true, [], {}, toset(["b", "a"]),
        { a = 1, "b c" = null, longer = [1, { z = null, yy = [[{ k = -1 }]], "for" = 1 }, {}], m = tomap({ "1" = 2, é-x = 3 }), n = 1 },
      ]
    }
    output "all" {
      value = [
        [for value in local.values : provider::terraform::encode_expr(value)],
        provider::terraform::encode_tfvars({ first = local.values, b = 1, longest = 2 }),
        provider::terraform::encode_tfvars({}),
        provider::terraform::decode_tfvars("a = [1]\r\nb = { c = null } # note"),
        [for text in ["a = var.b", "a {}", "a = ", "a = upper(1)", "a=1\na=2"] : can(provider::terraform::decode_tfvars(text))],
        [for value in [tomap({ a = 1 }), { "a b" = 1 }, "text"] : can(provider::terraform::encode_tfvars(value))],
      ]
    }`,
  });
  const outputs = [];
  for (const tool of ['groundplan', 'tofu'] as const) {
    await succeeds(project.run(tool, ['apply', '-auto-approve']));
    outputs.push(JSON.parse(project.read('terraform.tfstate')).outputs);
    project.remove('terraform.tfstate');
  }
  expect(outputs[0]).toEqual(outputs[1]);
});
