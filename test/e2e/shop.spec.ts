// One long day in the window, against PostgreSQL and moto: draw, apply, drift, import, refactor, move the state, destroy.
import { AxeBuilder } from '@axe-core/playwright';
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

async function look({ page }: App, name: string, colorScheme: 'light' | 'dark') {
  await page.emulateMedia({ colorScheme });
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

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

  await test.step('draw', async () => {
    await button(/^Workspace /).click();
    await page.getByRole('menuitem', { name: 'New workspace…' }).click();
    await dialog.getByLabel('Name').fill('dev');
    await button('Create').click();
    await draw.addProvider('hashicorp/random');
    await draw.palette.getByRole('button', { name: 'Add a provider' }).click();
    await dialog.getByLabel('Source').fill('cyrilgdn/postgresql');
    await look(app, 'provider', 'dark');
    await dialog.getByRole('button', { name: 'Add', exact: true }).click();
    await draw.drop('random_password', { x: 680, y: 240 }, 'random_password.main');
    await draw.fill('length', '24');
    await draw.drop('postgresql_role', { x: 400, y: 240 }, 'postgresql_role.main');
    await draw.fill('name', 'shop');
    await draw.connect('postgresql_role.main', 'random_password.main', 'password ← result');
    await draw.drop('postgresql_database', { x: 130, y: 240 }, 'postgresql_database.main');
    await draw.fill('name', 'shop');
    await draw.connect('postgresql_database.main', 'postgresql_role.main', 'owner ← name');
    await typeCode(app, BUCKET);
    await app.projectMenu('Initialise');
    await expect(app.preview).toContainText('6 create');
    await look(app, 'drawn', 'light');
    await app.reviewAndApply();
    expect(await databases()).toEqual(['shop']);
  });

  await test.step('drift and import', async () => {
    await sql.query('alter role shop connection limit 3');
    await sql.query('create database shop_reports');
    await app.projectMenu('Check for drift…');
    await expect(dialog).toContainText(/changed outside.*postgresql_role\.main/s);
    await look(app, 'drift', 'dark');
    await button('Revert to the code…').click();
    await app.confirm();
    await app.applied();
    expect((await sql.query("select rolconnlimit from pg_roles where rolname = 'shop'")).rows).toEqual([
      { rolconnlimit: -1 },
    ]);
    await app.projectMenu('Import an existing object…');
    await dialog.getByLabel('Address').fill('postgresql_database.reports');
    await dialog.getByLabel('Id').fill('shop_reports');
    await button('Import').click();
    await expect(app.node('postgresql_database.reports')).toContainText('import');
    await app.reviewAndApply();
  });

  await test.step('rename and extract', async () => {
    await app.node('postgresql_database.main').click();
    await draw.refactor('Rename…', 'orders');
    await expect(app.node('postgresql_database.orders')).toContainText('moved');
    await app.node('postgresql_role.main').click({ modifiers: ['Control'] });
    await app.node('random_password.main').click({ modifiers: ['Control'] });
    await draw.refactor('Extract into a module…', 'database');
    await expect(app.node('module.database')).toBeVisible();
    await expect(app.preview).toContainText('3 move');
    await expectChange(app.node('aws_s3_bucket.images'), 'unchanged');
    await look(app, 'extracted', 'dark');
    await app.reviewAndApply();
  });

  await test.step('move the state and destroy', async () => {
    await page.getByRole('tab', { name: 'providers.tf' }).click();
    await typeCode(app, 'terraform {\n  backend "pg" {}\n}\n');
    await button('Move the state…').click();
    await expect(dialog).toContainText('Workspace "dev" (7 objects)');
    await button('Copy the state').click();
    await expect(button('State: pg')).toBeVisible();
    await app.expectTofuAgrees();
    await app.projectMenu('Destroy everything…');
    await app.confirm('dev');
    await app.applied();
    expect(await databases()).toEqual([]);
  });

  await sql.end();
  await Promise.all([postgres.stop(), moto.stop()]);
});
