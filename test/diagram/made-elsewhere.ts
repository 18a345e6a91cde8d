import { scratchProject, succeeds } from '../support/project.ts';

export const SECRET = 'hunter-2-secret';

const source = (size: string, more: string) => `
variable "password" {
  default   = "${SECRET}"
  sensitive = true
}
resource "terraform_data" "network" {}
resource "terraform_data" "server" {
  count = 2
  input = { size = "${size}", network = terraform_data.network.id }
}
resource "terraform_data" "database" {
  input            = var.password
  triggers_replace = "${size}"
}
${more}`;

/** What OpenTofu makes of an update, a replacement, a move, a creation and a destruction. */
export async function madeByTofu() {
  const before = 'resource "terraform_data" "old" {}\nresource "terraform_data" "was" {}';
  const after = `
    resource "terraform_data" "fresh" { input = terraform_data.database.id }
    resource "terraform_data" "is" {}
    moved {
      from = terraform_data.was
      to   = terraform_data.is
    }`;
  const project = scratchProject({ 'main.tf': source('small', before) });
  await succeeds(project.tofu('apply', '-auto-approve'));
  const shownState = (await succeeds(project.tofu('show', '-json'))).stdout;
  project.write({ 'main.tf': source('large', after) });
  await succeeds(project.tofu('plan', '-out=tofu.plan'));
  const plan = (await succeeds(project.tofu('show', '-json', 'tofu.plan'))).stdout;
  return { project, plan, shownState, state: project.read('terraform.tfstate') };
}
