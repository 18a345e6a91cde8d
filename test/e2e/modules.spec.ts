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
