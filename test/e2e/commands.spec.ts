import { expect, expectChange, test, type App } from './fixtures.ts';

async function command({ page, dialog }: App, typed: string) {
  await page.keyboard.press('Control+Shift+P');
  await expect(dialog.getByRole('combobox')).toBeFocused();
  await page.keyboard.type(typed);
  await page.keyboard.press('Enter');
}

async function tabTo({ page }: App, name: RegExp) {
  for (let presses = 0; presses < 40; presses++) {
    if ((await page.getByRole('button', { name }).and(page.locator(':focus')).count()) > 0) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${name}.`);
}

test('a block is added, undone, redone and applied with the keyboard alone', async ({ open }) => {
  const app = await open({ 'main.tf': 'resource "terraform_data" "first" {}\n' }, { trust: false });
  const { page, dialog } = app;
  await expect(app.node('terraform_data.first')).toBeVisible();
  await page.keyboard.press('Control+Shift+P');
  await expect(dialog.getByRole('option', { name: /^Save/ })).toBeVisible();
  await expect(dialog.getByRole('option', { name: /^Review and apply/ })).toHaveCount(0);
  await page.keyboard.press('Escape');
  await tabTo(app, /^Trust this folder/);
  await page.keyboard.press('Enter');
  await expectChange(app.node('terraform_data.first'), 'create');

  await command(app, 'add a block');
  await expect(page.getByRole('searchbox')).toBeFocused();
  await page.keyboard.type('terraform_data');
  await tabTo(app, /terraform_data/);
  await page.keyboard.press('Enter');
  await expectChange(app.node('terraform_data.main'), 'create');
  await command(app, 'undo');
  await expect(app.node('terraform_data.main')).toBeHidden();
  await command(app, 'redo');
  await expectChange(app.node('terraform_data.main'), 'create');

  await page.keyboard.press('Control+Shift+Enter');
  await expect(dialog.getByRole('button', { name: /^Apply/ })).toBeEnabled();
  await tabTo(app, /^Apply/);
  await page.keyboard.press('Space');
  await expect(page.getByRole('region', { name: 'Applied' })).toBeVisible();
  expect(JSON.parse(app.read('terraform.tfstate')).resources).toHaveLength(2);

  await command(app, 'find');
  await expect(page.getByPlaceholder('Find a resource or a value')).toBeFocused();
});
