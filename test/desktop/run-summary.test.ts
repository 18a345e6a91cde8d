import { expect, test } from 'vitest';
import { describeEnd, fractionDone } from '../../src-main/desktop/run-summary.ts';

const run = (status: string, ...phases: string[]) =>
  ({ status, objects: phases.map((phase) => ({ progress: { phase } })) }) as never;

test('progress counts every object that has ended', () => {
  expect(fractionDone(run('running', 'done', 'failed', 'running', 'waiting'))).toBe(0.5);
  expect(fractionDone(run('running'))).toBe(0);
});

test('the end is described by its outcome and counts', () => {
  expect(describeEnd(run('stopping', 'done'), 'shop')).toBeUndefined();
  expect(describeEnd(run('succeeded', 'done', 'done'), 'shop')).toEqual({ title: 'Applied: shop', body: '2 done' });
  expect(describeEnd(run('failed', 'failed', 'skipped'), 'shop')).toEqual({
    title: 'The apply failed: shop',
    body: '0 done, 1 failed, 1 skipped',
  });
});
