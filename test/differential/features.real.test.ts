// One history for each feature of the language that the generated histories do not use.
import { test } from 'vitest';
import { data, playScenario, type Step } from './histories/scenario.ts';

const lifecycle = (body: string) => `lifecycle {\n${body}\n}`;
const moved = (from: string, to: string) => `moved {\nfrom = ${from}\nto = ${to}\n}\n`;
const call = (name: string, body = '') => `module "${name}" {\nsource = "./m"\n${body}\n}\n`;
const triggeredBy = (name: string, trigger: string) => data(name, lifecycle(`replace_triggered_by = [${trigger}]`));
const required = (entry: string) => `terraform {\nrequired_providers {\n${entry}\n}\n}\n`;
const number = (name: string, body = '') => `resource "random_integer" "${name}" {\nmin = 7\nmax = 7\n${body}\n}\n`;

const overrides = (version: number): Step => [
  {
    'main.tf':
      `variable "v" { default = 1 }\nlocals { l = 1 }\noutput "o" { value = [var.v, local.l] }\n` +
      data('source', `input = ${version}`) +
      data('emptied', `input = ${version}\n${lifecycle('ignore_changes = [input]')}`) +
      data('narrowed', `input = ${version}\n${lifecycle('ignore_changes = all')}`) +
      data(
        'merged',
        `input = ${version}\ntriggers_replace = ${version}\n${lifecycle('create_before_destroy = true')}`,
      ) +
      data('triggered') +
      data('disabled'),
    'a_override.tf':
      'variable "v" { type = string }\nlocals { l = 2 }\noutput "o" { sensitive = true }\n' +
      data('emptied', lifecycle('ignore_changes = []')) +
      data('narrowed', lifecycle('ignore_changes = [triggers_replace]')) +
      triggeredBy('triggered', 'terraform_data.source') +
      data('disabled', lifecycle('enabled = false')),
    'override.tf.json': JSON.stringify({
      locals: { l: 3 },
      resource: { terraform_data: { merged: { lifecycle: { ignore_changes: ['input'] } } } },
    }),
  },
];

const triggers = (version: number): Step => [
  data('a', `input = { plain = { k = ${version} }, map = tomap({ k = ${version}, same = 0 }), list = [${version}] }`) +
    data(
      'new',
      `input = ${version === 1 ? 'tomap({ k = "x" })' : 'tomap({ (terraform_data.a.output.plain.k) = "${terraform_data.a.id}" })'}`,
    ) +
    [
      'a.input.plain.k',
      'a.input.plain["k"]',
      'a.input.map.k',
      'a.input.map["k"]',
      'a.input.map["same"]',
      'a.input.list[0]',
      'a.output.map["same"]',
      'a.output.map["absent"]',
      'a.id',
      'new.input["absent"]',
    ]
      .map((trigger, index) => triggeredBy(`t${index}`, `terraform_data.${trigger}`))
      .join(''),
];

const keyedProviders = (keys: string): Step => [
  {
    'main.tf': `provider "random" {\nalias = "by"\nfor_each = toset(["a", "b"])\n}
      ${number('direct', `for_each = toset(${keys})\nprovider = random.by[each.key]`)}
      module "m" {\nsource = "./m"\nfor_each = toset(${keys})\nproviders = { random.given = random.by[each.key] }\n}`,
    'm/main.tf': `${required('random = {\nsource = "hashicorp/random"\nconfiguration_aliases = [random.given]\n}')}
      module "inner" {\nsource = "../inner"\nproviders = { random = random.given }\n}`,
    'inner/main.tf': number('n'),
  },
];

const SCENARIOS: Record<string, readonly Step[]> = {
  'override files': [overrides(1), overrides(2)],
  'replace_triggered_by inside a value': [triggers(1), triggers(2)],
  'provider for_each through two modules': [keyedProviders('["a", "b"]'), keyedProviders('["a"]')],
  "an object whose module's provider is now passed in": [
    [{ 'main.tf': 'module "m" { source = "./m" }', 'm/main.tf': `provider "random" {}\n${number('old')}` }],
    [
      {
        'main.tf':
          'provider "random" { alias = "a" }\nmodule "m" {\nsource = "./m"\nproviders = { random = random.a }\n}',
        'm/main.tf': required('random = { source = "hashicorp/random" }'),
      },
    ],
  ],
  'imports of secrets, by for_each and into a module': [
    [
      {
        'main.tf': `${data('id', 'input = "7,7,7"')}
          resource "random_integer" "secret" {\nmin = sensitive(7)\nmax = 7\n}
          import {\nto = random_integer.secret\nid = terraform_data.id.input\n}
          module "m" {\nsource = "./m"\nfor_each = toset(["a"])\n}
          import {\nfor_each = [0, 1]\nto = module.m["a"].random_integer.n[each.value]\nid = "7,7,7"\n}`,
        'm/main.tf': number('n', 'count = 2'),
      },
    ],
  ],
  'a move of a module that is blocked for one instance only': [
    [{ 'main.tf': call('a', 'count = 2') + call('b', 'count = 1'), 'm/main.tf': data('r') }],
    [call('b', 'count = 2') + moved('module.a', 'module.b')],
  ],
  'a move out of a module that gains count': [
    [{ 'main.tf': call('a'), 'm/main.tf': data('r') }],
    [
      {
        'main.tf': call('a', 'count = 1') + data('r') + moved('module.a.terraform_data.r', 'terraform_data.r'),
        'm/main.tf': '',
      },
    ],
  ],
  'check blocks that fail, with a data source of their own': [
    [
      `${data('a', 'input = "x"')}
       check "c" {
         data "terraform_remote_state" "r" {\nbackend = "local"\nconfig = { path = "absent.tfstate" }\n}
         assert {\ncondition = terraform_data.a.output == "y"\nerror_message = "No."\n}
       }`,
    ],
  ],
  'a data source in a module that depends on an unchanged resource behind a changed one': [1, 2].map(
    (version): Step => [
      {
        'main.tf':
          data('far', `input = ${version}`) +
          data('near', 'input = terraform_data.far.id') +
          call('a', 'depends_on = [terraform_data.near]'),
        'm/main.tf': 'data "cloudinit_config" "c" {\ngzip = false\npart { content = "x" }\n}',
      },
    ],
  ),
  'JSON syntax': [1, 2].map((version): Step => [
    {
      'main.tf.json': JSON.stringify({
        variable: { v: { type: 'map(string)', default: { k: '${literal}' } } },
        resource: {
          terraform_data: {
            a: { '//': 'A comment.', count: 2, input: { '${count.index}': '${var.v}', version } },
            b: {
              depends_on: ['terraform_data.a'],
              provider: 'terraform',
              input: { dynamic: { x: '${terraform_data.a[1].input.version}' } },
              lifecycle: { replace_triggered_by: ['terraform_data.a[0].input'], ignore_changes: 'all' },
              provisioner: [{ 'local-exec': { when: 'destroy', command: 'true ${self.id}' } }],
            },
          },
        },
        check: { c: { assert: { condition: '${length(terraform_data.a) == 2}', error_message: 'No.' } } },
      }),
    },
  ]),
  'provider functions and ephemeral resources': [1, 2].map((version): Step => [
    `${required('time = { source = "hashicorp/time" }')}
     ephemeral "tls_private_key" "key" { algorithm = "ED25519" }
     ephemeral "tls_public_key" "key" { private_key_pem = ephemeral.tls_private_key.key.private_key_pem }
     ${data('a', `input = [provider::time::rfc3339_parse("202${version}-01-02T03:04:05Z").year, ephemeralasnull(ephemeral.tls_public_key.key.id)]`)}`,
  ]),
  'a move between types': [
    [
      {
        'main.tf': 'resource "null_resource" "a" {\nprovider = "null.old"\ntriggers = { k = "v" }\n}',
        'providers.tf': 'provider "null" { alias = "old" }',
      },
    ],
    [data('a', 'triggers_replace = { k = "v" }') + moved('null_resource.a', 'terraform_data.a')],
  ],
};

test.for(Object.entries(SCENARIOS))('%s', ([, steps]) => playScenario(steps));
