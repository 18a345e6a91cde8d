// Files dropped on the desktop app. These run when GROUNDPLAN_TEST_APP names a packaged app: see docs/install.md.
import type { Locator } from '@playwright/test';
import { scratchProject, succeeds } from '../support/project.ts';
import { expect, expectChange, test } from './fixtures.ts';

test.skip(!process.env.GROUNDPLAN_TEST_APP, 'There is no packaged app.');

const block = (name: string) => `resource "terraform_data" "${name}" {}\n`;

/** As from a file manager: Chromium itself makes the page's files from the path. */
async function drop(path: string, target: Locator) {
  const { x, y, width, height } = (await target.boundingBox())!;
  const session = await target.page().context().newCDPSession(target.page());
  const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files: [path], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  }
}

test('a folder opens in the welcome page, and a file of another project in a new window', async ({ open }) => {
  const [first, second] = [scratchProject({ 'main.tf': block('a') }), scratchProject({ 'main.tf': block('b') })];
  const app = await open({}, { welcome: true });
  await drop(first.folder, app.button('Open a folder…'));
  await expect(app.node('terraform_data.a')).toBeVisible();
  await expect(app.button('Trust this folder')).toBeVisible();

  const code = app.page.getByRole('textbox', { name: 'Code of main.tf' });
  const [other] = await Promise.all([app.page.context().waitForEvent('page'), drop(second.path('main.tf'), code)]);
  await expect(other.locator('[data-node="terraform_data.b"]')).toBeVisible();
  await expect(code).not.toContainText('"b"');
});

test('a plan dropped on the canvas is shown there', async ({ open }) => {
  const elsewhere = scratchProject({ 'main.tf': block('planned') });
  await succeeds(elsewhere.tofu('plan', '-out=saved'));
  elsewhere.write({ 'plan.json': (await succeeds(elsewhere.tofu('show', '-json', 'saved'))).stdout });

  const app = await open({ 'main.tf': block('a') }, { trust: false });
  await drop(elsewhere.path('plan.json'), app.node('terraform_data.a'));
  await expectChange(app.node('terraform_data.planned'), 'create');
  expect(app.page.context().pages()).toHaveLength(1);
});
