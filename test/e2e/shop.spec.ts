// One long day in the window, in two workspaces, against PostgreSQL and moto.
import { Client } from 'pg';
import { startMoto, startPostgres } from '../support/servers.ts';
import { drawing } from './drawing.ts';
import { expect, expectChange, test, type App } from './fixtures.ts';

const BUCKET = `resource "aws_s3_bucket" "images" {
bucket = "shop-images-\${terraform.workspace}"
}
resource "aws_s3_bucket_versioning" "images" {
bucket = aws_s3_bucket.images.id
versioning_configuration { status = "Enabled" }
}
resource "aws_s3_bucket_public_access_block" "images" {
bucket = aws_s3_bucket.images.id
block_public_acls = true
block_public_policy = true
}
`;

async function typeCode({ page }: App, code: string) {
  await page.getByRole('textbox', { name: /^Code of / }).click();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(`\n${code}`);
  await page.keyboard.press('Control+s');
}

test('a shop is built, changed by hand, refactored and destroyed', async ({ open }) => {
  test.slow();
  const [postgres, moto] = await Promise.all([startPostgres(), startMoto()]);
  const sql = new Client(postgres.url);
  await sql.connect();
  const databases = async () =>
    (await sql.query("select datname from pg_database where datname like 'shop%' order by 1")).rows.map(
      (row) => row.datname,
    );
  const app = await open({}, { environment: { ...postgres.environment, ...moto.environment } });
  const { page, dialog, button } = app;
  const draw = drawing(app);

  const perWorkspace = '"shop_${terraform.workspace}"';

  async function createWorkspace(name: string) {
    await app.workspaceMenu('New workspace…');
    await dialog.getByLabel('Name').fill(name);
    await button('Create').click();
    await expect(button(`Workspace ${name}`)).toBeVisible();
  }

  async function destroy(workspace: string) {
    await app.projectMenu('Destroy everything…');
    await app.confirm(workspace);
    await app.applied();
  }

  await test.step('draw, and apply to dev and to prod', async () => {
    await createWorkspace('dev');
    await draw.addProvider('hashicorp/random');
    await draw.palette.getByRole('button', { name: 'Add a provider' }).click();
    await dialog.getByLabel('Source').fill('cyrilgdn/postgresql');
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();
    await draw.drop('random_password', { x: 680, y: 240 }, 'random_password.main');
    await draw.fill('length', '24');
    await draw.drop('postgresql_role', { x: 400, y: 240 }, 'postgresql_role.main');
    await draw.fillExpression('name', perWorkspace);
    await draw.connect('postgresql_role.main', 'random_password.main', 'password ← result');
    await draw.drop('postgresql_database', { x: 130, y: 240 }, 'postgresql_database.main');
    await draw.fillExpression('name', perWorkspace);
    await draw.connect('postgresql_database.main', 'postgresql_role.main', 'owner ← name');
    await typeCode(app, BUCKET);
    await button('Initialise').click();
    await expect(app.preview).toContainText('6 create');
    await app.reviewAndApply();
    await createWorkspace('prod');
    await app.reviewAndApply();
    expect(await databases()).toEqual(['shop_dev', 'shop_prod']);
  });

  await test.step('find the drift', async () => {
    await sql.query('alter role shop_prod connection limit 3');
    await app.projectMenu('Check for drift…');
    const role = dialog.getByRole('listitem').filter({ hasText: 'postgresql_role.main' });
    await expect(role).toContainText('connection_limit = -1 → 3');
    await expect(role).not.toContainText(/= unchanged|search_path/);
    await app.expectAccessible('drift', ['dark']);
    await button('Cancel').click();
  });

  await test.step('import, rename and extract, and apply that with the drift reverted', async () => {
    await sql.query('create database shop_reports');
    await app.projectMenu('Import an existing object…');
    await dialog.getByLabel('Address').fill('postgresql_database.reports');
    await dialog.getByLabel('Id').fill('shop_reports');
    await button('Import').click();
    await expect(app.node('postgresql_database.reports')).toContainText('import');
    await draw.showAll();
    await app.node('postgresql_database.main').click();
    await draw.refactor('Rename…', 'orders');
    await expect(app.node('postgresql_database.orders')).toContainText('moved');
    await draw.showAll();
    await app.node('postgresql_role.main').click({ modifiers: ['Control'] });
    await app.node('random_password.main').click({ modifiers: ['Control'] });
    await draw.refactor('Extract into a module…', 'database');
    await expect(app.preview).toContainText('3 move');
    await expectChange(app.node('aws_s3_bucket.images'), 'unchanged');
    await app.expectAccessible('extracted', ['light']);
    await app.reviewAndApply();
    const { rows } = await sql.query("select rolconnlimit from pg_roles where rolname = 'shop_prod'");
    expect(rows).toEqual([{ rolconnlimit: -1 }]);
  });

  await test.step('move the states, and destroy', async () => {
    await page.getByRole('tab', { name: 'providers.tf' }).click();
    await typeCode(app, 'terraform {\n  backend "pg" {}\n}\n');
    await button('Move the state…').click();
    await expect(dialog).toContainText(/Workspace "dev" \(6 objects\).*Workspace "prod" \(7 objects\)/s);
    await button('Copy the state').click();
    await expect(button('State: pg')).toBeVisible();
    await app.expectTofuAgrees();
    await destroy('prod');
    expect(await databases()).toEqual(['shop_dev']);

    await app.workspaceMenu('dev');
    await expect(app.preview).toContainText('3 move');
    await expect(app.preview).not.toContainText('import');
    await destroy('dev');
    expect(await databases()).toEqual([]);
    await app.workspaceMenu('Delete a workspace…');
    await button('Delete').click();
    await expect(dialog).toBeHidden();
    expect((await sql.query('select name from terraform_remote_state.states')).rows).not.toContainEqual({
      name: 'prod',
    });
  });

  await sql.end();
  await Promise.all([postgres.stop(), moto.stop()]);
});
