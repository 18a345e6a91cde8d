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

test('a file is made, and blocks are connected, followed and deleted, with the keyboard alone', async ({ open }) => {
  const app = await open();
  const { page, dialog, inspector } = app;
  const { keyboard } = page;
  const block = (name: string, input = 'null') => `resource "terraform_data" "${name}" {\n  input = ${input}\n}\n`;

  async function editMenu(address: string, key: 'Home' | 'End', item: string) {
    await keyboard.press('Control+k');
    await keyboard.type(address);
    await expect(page.getByRole('option', { selected: true })).toContainText(address);
    await keyboard.press('Enter');
    await expect(inspector.getByRole('heading', { level: 2 })).toHaveText(address.split('.')[1]!);
    await expect(app.button('Edit')).toBeVisible();
    await keyboard.press('Control+Shift+E');
    await expect(inspector.getByRole('tabpanel')).toBeFocused();
    await tabTo(app, /^Edit/);
    await keyboard.press('Enter');
    await expect(page.getByRole('menuitem').first()).toBeFocused();
    await keyboard.press(key);
    await expect(page.getByRole('menuitem', { name: item })).toBeFocused();
    await keyboard.press('Enter');
  }

  await app.expectAccessible('empty', ['light']);
  await command(app, 'new file');
  await expect(dialog.getByLabel('Name')).toBeFocused();
  await keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await expect(app.button('Format')).toBeVisible();
  await keyboard.press('Control+e');
  await expect(page.getByRole('textbox', { name: 'Code of main.tf' })).toBeFocused();
  await keyboard.insertText(block('disk') + block('server') + block('site', 'terraform_data.server.id'));
  await expectChange(app.node('terraform_data.site'), 'create');

  await editMenu('terraform_data.server', 'Home', 'Connect to…');
  await expect(dialog.getByRole('combobox', { name: 'Search blocks' })).toBeFocused();
  await keyboard.type('disk');
  await keyboard.press('Enter');
  await expect(dialog.getByRole('combobox', { name: 'Search arguments' })).toBeFocused();
  await app.expectAccessible('connect', ['dark']);
  await keyboard.press('Enter');
  await expect.poll(() => app.read('main.tf')).toContain('input = terraform_data.disk.id');
  await expect(page.locator('[data-edge]')).toHaveCount(2);
  await expect(app.button('Edit')).toBeFocused();

  await editMenu('terraform_data.disk', 'End', 'Delete…');
  await expect(dialog.getByRole('list', { name: 'References' })).toContainText('terraform_data.server');
  await expect(dialog.getByRole('region', { name: 'Also affected' }).getByRole('listitem')).toHaveText([
    'terraform_data.site',
  ]);
  await app.expectAccessible('delete');
  await keyboard.press('Escape');
  await expect(app.button('Edit')).toBeFocused();

  await inspector.getByRole('tab', { name: 'Links' }).press('Enter');
  await expect(inspector).toContainText(/Used by 1server.*Through those 1site/);
});
