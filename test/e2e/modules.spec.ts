import { execFileSync } from 'node:child_process';
import { succeeds } from '../support/project.ts';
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

test('dragging a subnet into another network changes its reference', async ({ open }) => {
  const network = (name: string) => `resource "aws_vpc" "${name}" {}

resource "aws_subnet" "${name}" {
  vpc_id = aws_vpc.${name}.id # kept
}
`;
  const text = `${network('old')}\n${network('new')}`;
  const app = await open({ 'main.tf': text }, { prepare: (project) => succeeds(project.groundplan('init')) });
  await app.button('Networks').click();
  await drawing(app).showAll();
  await app.node('aws_subnet.old').hover({ position: { x: 40, y: 12 } });
  await app.page.mouse.down();
  const { x, y } = (await app.node('aws_vpc.new').boundingBox())!;
  await app.page.mouse.move(x + 60, y + 12, { steps: 8 });
  await app.page.mouse.up();
  await expect.poll(() => app.read('main.tf')).toBe(text.replace('aws_vpc.old.id', 'aws_vpc.new.id'));
});
