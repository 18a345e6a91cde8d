import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { LAUNCHER, scratchProject, startProgram, succeeds } from '../support/project.ts';
import { scratchFolder } from '../support/scratch.ts';
import { namesIn, stateAccess } from './support.ts';

test('eight applies that race on one state, by both tools, never interleave', async () => {
  const project = scratchProject({
    'main.tf': `variable "runner" {}
      resource "terraform_data" "turn" {
        triggers_replace = var.runner
        provisioner "local-exec" { command = "echo in \${var.runner} >> turns; sleep 0.2; echo out \${var.runner} >> turns" }
      }`,
  });
  await succeeds(project.groundplan('apply', '-auto-approve', '-var=runner=first'));
  const tools = ['tofu', 'tofu', ...Array<'groundplan'>(6).fill('groundplan')] as const;
  const runs = await Promise.all(
    tools.map((tool, runner) =>
      succeeds(project.run(tool, ['apply', '-auto-approve', '-lock-timeout=4m', `-var=runner=${runner}`])),
    ),
  );
  expect(project.read('turns')).toMatch(/^(in (\w+)\nout \2\n){9}$/);
  // Each run replaced the object of the run before it, so none of them worked from an older state.
  const replaced = runs.map(({ stdout }) => /triggers_replace\W.*?"(\w+)"/.exec(stdout)![1]);
  expect(new Set(replaced).size).toBe(8);
  expect(namesIn(await stateAccess(project).read())).toEqual(['terraform_data.turn']);
});

const PRIVATE_MOUNTS = ['--user', '--map-root-user', '--mount'];
const canMount =
  spawnSync('unshare', [...PRIVATE_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', scratchFolder()]).status === 0;

test.runIf(canMount).each([
  ['the state', 'data'],
  ['the state and the journal', 'disk/data'],
])('a disk that fills up under %s loses nothing', async (_name, dataFolder) => {
  const project = scratchProject({
    'disk/.keep': '',
    'main.tf': `variable "size" {}
      resource "terraform_data" "filler" {
        triggers_replace = var.size
        provisioner "local-exec" { command = var.size > 1 ? "cat /dev/zero > disk/filler || true" : "true" }
      }
      resource "terraform_data" "object" {
        count      = var.size
        input      = format("%01000d", count.index)
        depends_on = [terraform_data.filler]
        provisioner "local-exec" { command = "echo 'terraform_data.object[\${count.index}]' >> made" }
      }
      resource "terraform_data" "late" {
        count = var.size
        input = format("%03000d", length(terraform_data.object))
      }`,
  });
  const script = `
    mount -t tmpfs -o size=512k tmpfs disk
    export GROUNDPLAN_DATA_DIR=$PWD/${dataFolder} TMPDIR=$PWD/temporary
    mkdir temporary
    groundplan() { "${process.execPath}" "${LAUNCHER}" "$@"; }
    groundplan apply -auto-approve -state=disk/state -var=size=1 && cp disk/state before
    groundplan apply -auto-approve -state=disk/state -var=size=30 > log 2>&1 && exit 1
    cp disk/state after && rm disk/filler
    groundplan state list -state=errored.tfstate > rescued
    groundplan state list -state=disk/state > recovered 2>&1`;
  await succeeds(
    startProgram('unshare', [...PRIVATE_MOUNTS, 'sh', '-ec', script], project.folder, project.environment).finished,
  );
  expect(project.read('log')).toMatch(/no space left.*errored\.tfstate/s);
  expect(JSON.parse(project.read('after')).lineage).toBe(JSON.parse(project.read('before')).lineage);
  for (const object of project.read('made').trim().split('\n')) {
    expect(project.read('rescued')).toContain(object);
    expect(project.read('recovered')).toContain(object);
  }
});
