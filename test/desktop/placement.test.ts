import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nextPlacement, savePlacement } from '../../src-main/desktop/placement.ts';
import { scratchFolder } from '../support/scratch.ts';

const laptop = { x: 0, y: 0, width: 1600, height: 1000 };
const monitor = { x: 1600, y: 0, width: 2560, height: 1440 };

test('a window comes back where it was, unless its screen has gone', () => {
  const file = join(scratchFolder(), 'placement.json');
  const bounds = { x: 1700, y: 50, width: 1200, height: 800 };
  savePlacement(file, bounds, true);
  expect(nextPlacement(file, [laptop, monitor], 0)).toEqual({ bounds, maximized: true });
  expect(nextPlacement(file, [laptop, monitor], 1).bounds).toEqual({ ...bounds, x: 1728, y: 78 });
  expect(nextPlacement(file, [laptop], 0).bounds).toEqual({ width: 1200, height: 800 });
});

test.each(['', '{"version":2}'])('a file that holds %j gives the first size', (text) => {
  const file = join(scratchFolder({ 'placement.json': text }), 'placement.json');
  expect(nextPlacement(file, [laptop], 0)).toEqual({ bounds: { width: 1440, height: 900 }, maximized: false });
});
