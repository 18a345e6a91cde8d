// What a person does to draw: with the palette, the mouse and the forms.
import { expect, type App } from './fixtures.ts';

export function drawing({ page, node, dialog, inspector }: App) {
  const palette = page.getByRole('navigation', { name: 'Project' });
  const canvas = page.locator('.react-flow__pane');
  const field = (name: string) => inspector.getByLabel(name, { exact: true });

  async function centreOf(id: string) {
    await node(id).hover({ trial: true, position: { x: 20, y: 12 } });
    const { x, y, width, height } = (await node(id).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  }

  async function showAll() {
    await expect(page.locator('section[aria-busy=true]')).toHaveCount(0);
    await page.getByRole('button', { name: 'Fit to window' }).click();
  }

  async function dragEdge(from: string, to: { x: number; y: number }) {
    await node(from).hover();
    await node(from).locator('[data-handle=source]').hover();
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 5 });
    await page.mouse.up();
  }

  /** Answers the question of an item in the inspector's Edit menu. */
  async function refactor(item: string, answer: string) {
    await inspector.getByRole('button', { name: 'Edit', exact: true }).click();
    await page.getByRole('menuitem', { name: item }).click();
    await dialog.getByRole('textbox').fill(answer);
    await page.keyboard.press('Enter');
    await expect(dialog).toBeHidden();
  }

  /** Shows an argument or adds a nested block, at the top of the form or inside the last block of a type. */
  async function add(name: string, block?: string) {
    const button = block
      ? inspector.locator(`[data-block=${block}]`).last().getByRole('button', { name: 'Add to this block' }).last()
      : inspector.getByRole('button', { name: 'Add an argument or block' });
    await button.click();
    await page.getByRole('combobox', { name: 'Search arguments and blocks' }).fill(name);
    await page
      .getByRole('option')
      .filter({ has: page.getByText(name, { exact: true }) })
      .click();
  }

  return {
    palette,
    field,
    add,
    showAll,
    dragEdge,
    refactor,

    async addProvider(source: string) {
      await palette.getByRole('button', { name: 'Add a provider' }).click();
      await dialog.getByRole('button', { name: source }).click();
      await expect(
        palette.getByRole('button', { name: new RegExp(`^${source.split('/')[1]} \\w+ settings`) }),
      ).toBeVisible();
    },

    /** Onto the canvas at a point, or onto the heading of a container. */
    async drop(type: string, where: { x: number; y: number } | string, expectedId: string) {
      await palette.getByRole('searchbox').fill(type);
      const item = palette.locator(`[title=${type}]`).first();
      if (typeof where === 'string') await showAll();
      if (typeof where === 'string') await item.dragTo(node(where), { targetPosition: { x: 40, y: 12 } });
      else await item.dragTo(canvas, { targetPosition: where });
      await expect(node(expectedId)).toBeVisible();
      await expect(inspector.getByText(`${type} ·`)).toBeVisible();
      await expect(inspector.getByRole('heading', { level: 2 })).toHaveText(expectedId.split('.').at(-1)!);
      await palette.getByRole('searchbox').fill('');
    },

    async fill(name: string, text: string) {
      await field(name).last().fill(text);
      await page.keyboard.press('Enter');
    },

    async fillExpression(name: string, code: string) {
      const argument = inspector.locator(`[data-argument=${name}]`).last();
      await argument.getByRole('button', { name: 'Write as an expression' }).click();
      await argument.locator('.cm-content').fill(code);
      await page.keyboard.press('Enter');
    },

    /** Draws an edge, and takes the first suggestion after checking what it is. */
    async connect(reader: string, source: string, suggestion: string) {
      await dragEdge(reader, await centreOf(source));
      await expect(dialog.getByRole('option', { selected: true }).first()).toContainText(suggestion);
      await dialog.getByRole('button', { name: 'Connect' }).click();
      await expect(dialog).toBeHidden();
    },
  };
}
