// What a person does with the mouse and the forms.
import type { Locator } from '@playwright/test';
import { expect, type App } from './fixtures.ts';

export async function addProvider({ page, button, dialog, preview }: App, source: string) {
  await button('Add a provider').click();
  await dialog.getByRole('button', { name: source }).click();
  const name = source.split('/')[1];
  await expect(page.getByRole('button', { name: new RegExp(`^${name} (add|show) settings`) })).toBeVisible();
  await expect(preview).toHaveAttribute('aria-busy', 'false');
}

/** Drags a type from the palette to a point of the canvas, and resolves to the new node's id. */
export async function drop({ page }: App, type: string, targetPosition: { x: number; y: number }) {
  await page.getByRole('searchbox', { name: 'Search types' }).fill(type);
  await page.getByTitle(type, { exact: true }).first().dragTo(page.getByRole('main'), { targetPosition });
  const node = page.locator(`[data-node^="${type}."]`);
  await expect(node).toBeVisible();
  return (await node.getAttribute('data-node'))!;
}

/** Draws an edge, and accepts the suggestion for `argument`. */
export async function connect({ page, node, dialog }: App, reader: string, source: string, argument: string) {
  await node(reader).hover();
  await node(reader).locator('[data-handle=source]').hover();
  await page.mouse.down();
  const box = (await node(source).boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 5 });
  await page.mouse.up();
  await dialog.getByRole('option', { name: new RegExp(`^${argument} `) }).click();
  await dialog.getByRole('button', { name: 'Connect' }).click();
  await expect(dialog).toBeHidden();
}

/** Fills in an argument of the selected node, adding its field if it is not shown. */
export async function fill({ page, inspector }: App, argument: string, text: string) {
  const picker = inspector.getByRole('button', { name: 'Add an argument or block' });
  const field = inspector.getByRole('textbox', { name: argument, exact: true });
  await expect(picker).toBeVisible();
  if (!(await field.isVisible())) {
    await picker.click();
    await page.getByRole('combobox', { name: 'Search arguments and blocks' }).fill(argument);
    await page.getByRole('option', { name: new RegExp(`^${argument} `) }).click();
  }
  await field.fill(text);
  await field.press('Enter');
}

/** The node has the change's colour, and says it in a word too. */
export async function expectChange(node: Locator, kind: string) {
  await expect(node).toHaveAttribute('data-change', kind);
  await expect(node).toContainText(kind);
}
