import { startGcs } from '../backends/servers/gcs.ts';
import { backendBlock, untilPrinted } from '../backends/support.ts';
import { succeeds, type ScratchProject } from '../support/project.ts';
import { expect, test } from './fixtures.ts';

const MAIN = `variable "size" {
  default = 1
}

resource "terraform_data" "shelf" {
  count = var.size
}
`;

let gcs: Awaited<ReturnType<typeof startGcs>>;
test.beforeAll(async () => void (gcs = await startGcs()));
test.afterAll(() => gcs.stop());

async function applyWithTofu(project: ScratchProject) {
  await succeeds(project.tofu('init'));
  await succeeds(project.tofu('apply', '-auto-approve'));
}

test("a colleague's change and lock are shown, and a dead run's lock is freed", async ({ open }) => {
  const files = { 'main.tf': MAIN, 'backend.tf': backendBlock('gcs', 'bucket = "harbour"\nprefix = "locked"') };
  const app = await open(files, { environment: gcs.environment, prepare: applyWithTofu });
  const { page, dialog, button } = app;
  const comeBack = () => page.evaluate('window.dispatchEvent(new Event("focus"))');
  await button('State: gcs').click();
  await expect(dialog).toContainText('gs://harbour/locked/default.tfstate');
  await expect(dialog).toContainText('1 object');
  await button('Close').click();

  await succeeds(app.tofu('apply', '-auto-approve', '-var=size=3'));
  await comeBack();
  await expect(page.getByRole('region', { name: 'The state was changed outside this window.' })).toBeVisible();
  await expect(app.node('terraform_data.shelf')).toHaveAttribute('data-change', 'destroy');

  const colleague = app.start('tofu', ['apply', '-var=size=4']);
  await untilPrinted(colleague, 'Enter a value');
  colleague.child.kill('SIGKILL');
  await comeBack();
  const locked = page.getByRole('region', { name: 'The state is locked.' });
  await expect(locked).toContainText('for apply');
  await button('Review and apply…').click();
  await expect(dialog).toContainText('Another run holds the lock');
  await button('Close').click();

  await button('Force unlock…').click();
  await dialog.getByLabel('I know that this run has ended').check();
  await button('Force unlock').click();
  await expect(dialog).toBeHidden();
  await expect(locked).toBeHidden();
  await app.reviewAndApply();
  await app.expectTofuAgrees();
  await expect(page.getByRole('region', { name: /state/ })).toBeHidden();
});

test('a changed backend block offers to move the state, and Cancel moves nothing', async ({ open }) => {
  const prepare = async (project: ScratchProject) => {
    await applyWithTofu(project);
    project.write({ 'backend.tf': backendBlock('gcs', 'prefix = "moved"') });
  };
  const app = await open({ 'main.tf': MAIN }, { environment: gcs.environment, prepare });
  const { dialog, button } = app;
  const preview = async () => {
    await button('Move the state…').click();
    await expect(dialog).toContainText('"bucket" is required');
    await dialog.getByLabel('Settings that are not in the backend block').fill('bucket=harbour');
    await button('Check again').click();
    await expect(dialog).toContainText(/Workspace "default" \(1 object\) goes from .* to gs:\/\/harbour\/moved/);
  };
  await preview();
  await button('Cancel').click();
  expect(gcs.objects.has('moved/default.tfstate')).toBe(false);

  await preview();
  await button('Copy the state').click();
  await expect(button('State: gcs')).toBeVisible();
  await expect(button('Move the state…')).toBeHidden();
  await app.expectTofuAgrees();
  expect(app.read('terraform.tfstate.backup')).toContain('shelf');
});
