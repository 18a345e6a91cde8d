// Histories written by hand, for what the generator does not reach. Each step is compared with OpenTofu.
import { test } from 'vitest';
import { data, playScenario, type Step } from './histories/scenario.ts';

const ignoring = (what: string, version: number) =>
  data(
    'a',
    `input = { tags = tomap({ Name = ${version}, Team = ${version} }), list = [${version}, ${version}], plain = { x = ${version}, y = ${version} } }
     lifecycle { ignore_changes = ${what} }`,
  );
const parts = (contents: string) => `
  data "cloudinit_config" "boot" {
    gzip = false
    part { content = "first" }
    dynamic "part" {
      for_each = ${contents}
      content { content = "\${part.key}: \${part.value}" }
    }
  }`;
const CHILD = {
  'child/main.tf': `variable "in" { default = 0 }\n${data('inner', 'input = var.in')}output "id" { value = terraform_data.inner.id }`,
};

const SCENARIOS: Record<string, readonly Step[]> = {
  'ignore_changes by key, index and attribute': [
    [ignoring('[]', 0)],
    ...[
      '[input.tags["Name"]]',
      '[input.tags.Name]',
      '[input.list[0]]',
      '[input.plain.x]',
      '[input.plain["x"]]',
      'all',
    ].map((what, index): Step => [ignoring(what, index + 1)]),
  ],
  'dynamic blocks over known, unknown and sensitive collections': [
    [parts('{ a = 1, b = 2 }')],
    [data('a') + parts('toset([terraform_data.a.id])').replace('${part.key}: ${part.value}', 'same')],
    [data('a') + parts('[sensitive("x")]')],
  ],
  'moves that nest, chain, change keys and are blocked': [
    [{ ...CHILD, 'main.tf': `module "m" { source = "./child" }\n${data('a', 'count = 2')}${data('b')}${data('c')}` }],
    [
      `module "m" {\nsource = "./child"\ncount = 1\n}\n${data('z', 'for_each = toset(["x"])')}${data('c')}
       moved {\nfrom = terraform_data.z[0]\nto = terraform_data.z["x"]\n}
       moved {\nfrom = terraform_data.a\nto = terraform_data.z\n}
       moved {\nfrom = terraform_data.b\nto = terraform_data.c\n}`,
    ],
    [`module "m" { source = "./child" }\nmoved {\nfrom = terraform_data.c\nto = module.gone.terraform_data.c\n}`],
  ],
  'a destroy deletes only the outputs that are stored': [
    [`${data('a')}output "stored" { value = 1 }\noutput "absent" { value = null }`],
    [{}, '-destroy'],
  ],
  'a destroy after a rename': [
    [data('a')],
    [`${data('b')}moved {\nfrom = terraform_data.a\nto = terraform_data.b\n}`, '-destroy'],
  ],
  'a data source that a refresh cannot read yet has no instances': [
    [
      `${data('a')}data "local_file" "f" {\ncount = 2\nfilename = terraform_data.a.id\n}\noutput "o" { value = data.local_file.f[*].id }`,
      '-refresh-only',
    ],
  ],
  'a data source waits for a module that loses a resource': [data('a') + data('b'), data('a')].map((child): Step => [
    {
      'child/main.tf': child,
      'main.tf':
        'module "m" { source = "./child" }\ndata "local_file" "f" {\nfilename = "main.tf"\ndepends_on = [module.m]\n}',
    },
  ]),
  'keys that mean something to JavaScript': [
    [
      `${data('__proto__', 'for_each = { __proto__ = 1, constructor = 2, "a $${b}" = 3 }\ninput = { (each.key) = each.value }')}output "__proto__" { value = keys(terraform_data.__proto__) }`,
    ],
    ['', '-destroy'],
  ],
  'a provider configured from a resource that is replaced': [1, 2].map((version): Step => [
    `${data('host', `input = "http://127.0.0.1:1/${version}"\ntriggers_replace = ${version}`)}
     provider "tls" {\nproxy { url = terraform_data.host.output }\n}
     data "tls_public_key" "none" {\ncount = 0\nprivate_key_pem = ""\n}`,
  ]),
  'sensitivity that comes and goes': [
    [data('a', 'input = { k = "x" }') + data('b', 'input = terraform_data.a.input')],
    [data('a', 'input = { k = sensitive("x") }') + data('b', 'input = terraform_data.a.input')],
    [data('a', 'input = { k = "x" }') + data('b', 'input = terraform_data.a.input'), '-refresh=false'],
  ],
  'an import, and a removal that forgets': [
    [
      `resource "random_integer" "n" {\nmin = 1\nmax = 9\n}\nimport {\nto = random_integer.n\nid = "5,1,9"\n}\n${data('a')}`,
    ],
    ['removed {\nfrom = random_integer.n\nlifecycle { destroy = false }\n}'],
  ],
  'create_before_destroy spreads only from what is targeted': [1, 2].map((version): Step => [
    data('base', `triggers_replace = ${version}`) +
      data('top', 'input = terraform_data.base.id\nlifecycle { create_before_destroy = true }'),
    ...(version === 2 ? ['-target=terraform_data.base'] : []),
  ]),
  'the stored create_before_destroy follows the instance that is named': [
    [
      data('base', 'count = 2') +
        data('top', 'input = terraform_data.base[0].id\nlifecycle { create_before_destroy = true }'),
    ],
  ],
  'a change of sensitivity alone keeps the stored create_before_destroy': ['"x"', 'sensitive("x")'].map(
    (input): Step => [
      data('base', `input = ${input}`) +
        data('top', 'input = terraform_data.base.id\nlifecycle { create_before_destroy = true }'),
    ],
  ),
};

test.for(Object.entries(SCENARIOS))('%s', ([, steps]) => playScenario(steps));
