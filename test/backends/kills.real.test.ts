import { expect, test } from 'vitest';
import { KILL_BACKENDS, killOnce, killProject } from './kills.ts';

test.each(KILL_BACKENDS)('after a kill on %s, every object is recorded or named as in flight', async (type) => {
  const { project, stop } = await killProject(type);
  try {
    for (const seed of [1, 2, 3]) {
      const { objects, lost } = await killOnce(project, 'groundplan', seed);
      expect(objects).toBeGreaterThan(0);
      expect(lost, `seed ${seed}`).toEqual([]);
    }
  } finally {
    await stop();
  }
});
