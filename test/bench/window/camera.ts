// Frames a second while panning and zooming.
import type { Page } from '@playwright/test';
import { scratchProject } from '../../support/project.ts';
import { chosenFolders } from './diagram-projects.ts';
import { inWindow, PICTURE } from './session.ts';
import { printHeading, printRow } from './table.ts';

const SECONDS = 3;
const CLOSE_UP = 0.6;

/** Sends one wheel or drag event on each frame. The drag swings 300 pixels to each side. */
function framesPerSecond(page: Page, gesture: 'pan' | 'zoom') {
  return page.locator('.react-flow__pane').evaluate(
    async (pane, { chosen, seconds }) => {
      const { x, y, width, height } = pane.getBoundingClientRect();
      const at = { bubbles: true, view: window, clientX: x + width / 2, clientY: y + height / 2 };
      if (chosen === 'pan') pane.dispatchEvent(new MouseEvent('mousedown', at));
      const start = performance.now();
      let frames = 0;
      for (; performance.now() - start < seconds * 1000; frames++) {
        const phase = (performance.now() - start) / 318;
        if (chosen === 'zoom') pane.dispatchEvent(new WheelEvent('wheel', { ...at, deltaY: 8 * Math.cos(phase) }));
        else pane.dispatchEvent(new MouseEvent('mousemove', { ...at, clientX: at.clientX + 300 * Math.sin(phase) }));
        await new Promise(requestAnimationFrame);
      }
      pane.dispatchEvent(new MouseEvent('mouseup', at));
      return (frames / seconds).toFixed(0);
    },
    { chosen: gesture, seconds: SECONDS },
  );
}

export async function frameRates(page: Page) {
  await page.locator(PICTURE).waitFor();
  const fitted = [await framesPerSecond(page, 'pan'), await framesPerSecond(page, 'zoom')];
  const zoom = () => page.locator('.react-flow__viewport').evaluate((view) => new DOMMatrix(view.style.transform).a);
  while ((await zoom()) < CLOSE_UP) await page.locator('[aria-label="Zoom in"]').click();
  return [...fitted, await framesPerSecond(page, 'pan'), await framesPerSecond(page, 'zoom')];
}

export async function camera(words: readonly string[]) {
  printHeading('Frames a second', 'Pan, fitted', 'Zoom, fitted', 'Pan, close up', 'Zoom, close up');
  for (const { name, folder } of chosenFolders(words)) {
    printRow(name, ...(await inWindow(scratchProject(), folder, frameRates)));
  }
}
