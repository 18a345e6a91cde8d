import { beforeAll, expect, test } from 'vitest';
import { scratchProject, succeeds } from '../../support/project.ts';

const FILES = {
  'main.tf': `resource "terraform_data" "single" {}
    resource "terraform_data" "numbered" {
      count = 11
      input = terraform_data.single.id
    }
    module "zone" {
      source   = "./zone"
      for_each = toset(["a.b", "c"])
    }`,
  'zone/main.tf': 'resource "terraform_data" "part" {}',
};
const project = scratchProject(FILES);
let applied: string;

beforeAll(async () => {
  await succeeds(project.tofu('init'));
  await succeeds(project.tofu('apply', '-auto-approve'));
  applied = project.read('terraform.tfstate');
});

async function outcome(tool: 'groundplan' | 'tofu', words: string[]) {
  const { serial, lineage } = JSON.parse(applied);
  const edited = (change: object) => JSON.stringify({ ...JSON.parse(applied), resources: [], ...change });
  project.write({
    'terraform.tfstate': applied,
    'other.tfstate': '',
    'newer.json': edited({ serial: serial + 1 }),
    'same-serial.json': edited({}),
    'unrelated.json': edited({ serial: serial + 1, lineage: `not-${lineage}` }),
  });
  const { status, stdout } = await project.run(tool, words);
  const instancesIn = (file: string) =>
    (JSON.parse(project.read(file) || '{}').resources ?? []).flatMap(
      ({ instances, ...resource }: { instances: object[] }) =>
        instances.map((instance: object) => JSON.stringify([resource, instance])),
    );
  const listed = words[1] === 'list' ? stdout : undefined;
  return { status, listed, state: instancesIn('terraform.tfstate').sort(), other: instancesIn('other.tfstate') };
}

test.each([
  'state list',
  'state list terraform_data.single module.zone terraform_data.numbered[3]',
  'state list terraform_data.absent',
  'state mv terraform_data.single terraform_data.numbered[11]',
  'state mv terraform_data.numbered module.zone["c"].terraform_data.many',
  'state mv module.zone["a.b"] module.outer.module.inner[0]',
  'state mv -state-out=other.tfstate terraform_data.numbered[1] terraform_data.one',
  'state mv -dry-run terraform_data.single terraform_data.other',
  'state mv terraform_data.single terraform_data.numbered[0]',
  'state mv terraform_data.numbered terraform_data.one[0]',
  'state mv terraform_data.single null_resource.single',
  'state mv terraform_data.numbered terraform_data.single',
  'state mv module.zone["c"] module.zone["a.b"]',
  'state rm -state= -backup= terraform_data.single',
  'state rm module.zone terraform_data.numbered[10]',
  'state replace-provider -auto-approve terraform.io/builtin/terraform example.test/acme/fork',
  'state push newer.json',
  'state push same-serial.json',
  'state push unrelated.json',
  'state push -force unrelated.json',
  'taint module.zone["c"].terraform_data.part',
  'taint terraform_data.numbered',
  'untaint terraform_data.single',
  'force-unlock -force 1',
])('%s does what it does in OpenTofu', async (line) => {
  const words = line.split(' ');
  const ours = await outcome('groundplan', words);
  expect(ours).toEqual(await outcome('tofu', words));
});
