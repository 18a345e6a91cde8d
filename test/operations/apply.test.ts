import { expect, test } from 'vitest';
import { DEFAULT_PLAN_OPTIONS } from '../../src-main/engine/plan/plan.ts';
import { applyReviewedPlan } from '../../src-main/operations/apply.ts';
import { makePlan } from '../../src-main/operations/plan.ts';
import { openProject } from '../../src-main/operations/project.ts';
import { startProviders } from '../../src-main/operations/providers.ts';
import { scratchProject, succeeds } from '../support/project.ts';

const FILES = {
  'main.tf': 'variable "size" { default = 0 }\nmodule "part" { source = "./part" }',
  'part/main.tf': 'resource "terraform_data" "a" {}',
  'terraform.tfvars': 'size = 1',
};

async function reviewThenApply(edit: Record<string, string>, settings = {}) {
  const { folder, environment, write } = scratchProject(FILES);
  const project = await openProject({ folder, environment });
  const run = { providers: startProviders(project), signal: new AbortController().signal };
  const { saved } = await makePlan(project, DEFAULT_PLAN_OPTIONS, run);
  write(edit);
  return applyReviewedPlan(await openProject({ folder, environment, ...settings }), saved, run);
}

test('a reviewed plan is applied when only unrelated files changed', async () => {
  const { state, diagnostics } = await reviewThenApply({ 'README.md': 'Notes', 'terraform.tfvars': 'size = 1 # one' });
  expect([[...state.objects.keys()], diagnostics]).toEqual([['module.part.terraform_data.a'], []]);
});

test.each([
  ['part/main.tf has changed', { 'part/main.tf': '' }, {}],
  ['extra.tf has changed', { 'extra.tf': '' }, {}],
  ['"size" has changed', { 'terraform.tfvars': 'size = 2' }, {}],
  ['"size" has changed', { 'terraform.tfvars': '' }, {}],
  ['the workspace "default"', {}, { workspace: 'staging' }],
  [
    'hashicorp/null has changed',
    { '.terraform.lock.hcl': 'provider "registry.opentofu.org/hashicorp/null" {\n  version = "3.3.0"\n}\n' },
    {},
  ],
])('a reviewed plan is stale when %s', async (reason, edit, settings) => {
  await expect(reviewThenApply(edit, settings)).rejects.toThrow(reason);
});

test('an ephemeral output of a module is made anew for the apply', async () => {
  const project = scratchProject({
    'main.tf': `
      module "phase" { source = "./phase" }
      resource "terraform_data" "reader" {
        provisioner "local-exec" { command = "echo \${module.phase.applying} > seen" }
      }`,
    'phase/main.tf': `
      output "applying" {
        value     = terraform.applying
        ephemeral = true
      }`,
  });
  await succeeds(project.groundplan('apply', '-auto-approve'));
  expect(project.read('seen').trim()).toBe('true');
});
