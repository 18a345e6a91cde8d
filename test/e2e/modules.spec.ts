import { execFileSync } from 'node:child_process';
import { scratchFolder } from '../support/scratch.ts';
import { drawing } from './drawing.ts';
import { expect, expectChange, test } from './fixtures.ts';

function gitModule(): string {
  const folder = scratchFolder({ 'main.tf': 'resource "terraform_data" "inner" {}\n' });
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const author = ['-c', 'user.name=Tests', '-c', 'user.email=tests@example.test'];
  for (const words of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Start']]) {
    execFileSync('git', words, { cwd: folder, env, stdio: 'ignore' });
  }
  return `git::file://${folder}`;
}

test('a module is installed with one click, and another is added from the palette', async ({ open }) => {
  const source = gitModule();
  const app = await open({ 'main.tf': `module "first" {\n  source = "${source}"\n}\n` });
  await expect(app.node('module.first')).toContainText('not installed');
  await app.button('Initialise').click();
  await expectChange(app.node('module.first.terraform_data.inner'), 'create');

  const { palette } = drawing(app);
  await palette.getByRole('searchbox').fill('module');
  await palette.locator('[title=module]').first().click();
  await app.dialog.getByLabel('Name').fill('second');
  await app.dialog.getByLabel('Source').fill(source);
  await app.dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(app.preview).toContainText('+ 2 create');
  await app.reviewAndApply();
  await app.expectTofuAgrees();
});

test('a block that two calls share says so, and its links reach through the modules', async ({ open }) => {
  const call = (name: string) =>
    `module "${name}" {\n  source = "./net"\n}\nresource "terraform_data" "on_${name}" {\n  input = module.${name}.id\n}\n`;
  const net = 'resource "terraform_data" "net" {}\noutput "id" {\n  value = terraform_data.net.id\n}\n';
  const app = await open({ 'main.tf': call('a') + call('b'), 'net/main.tf': net }, { trust: false });
  const { inspector, dialog, page } = app;
  await app.node('module.a.terraform_data.net').click();
  await expect(inspector).toContainText('An edit also changes module.b.');
  await inspector.getByRole('tab', { name: 'Links' }).click();
  await expect(inspector.getByRole('group').getByRole('button')).toHaveText([/^on_a/]);

  await app.node('module.a.terraform_data.net').click();
  await page.keyboard.press('Delete');
  await expect(dialog).toContainText('An edit also changes module.b.');
  const affected = dialog.getByRole('region', { name: 'Also affected' }).getByRole('listitem');
  await expect(affected).toHaveText(['terraform_data.on_a', 'terraform_data.on_b']);
  await app.button('Cancel').click();

  await app.node('module.a').click({ position: { x: 40, y: 12 } });
  await expect(inspector).toContainText(/Contains 1net.*Used by 1on_a/);
});
