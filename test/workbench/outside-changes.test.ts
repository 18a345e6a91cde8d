import { expect, test } from 'vitest';
import { OutsideChanges } from '../../src-main/workbench/project/outside-changes.ts';

function watching(first: Record<string, string>) {
  const outside = new OutsideChanges();
  const load = (texts: Record<string, string>, unsettled: string[] = []) => {
    outside.noteLoaded(new Map(Object.entries(texts)), unsettled, (file) => file in texts);
    return outside.unconfirmed;
  };
  load(first);
  return { outside, load };
}

test('our own writes and unsettled text are no outside change', () => {
  const { outside, load } = watching({ 'a.tf': '1' });
  expect(load({ 'a.tf': 'typed' }, ['a.tf'])).toBe(false);
  outside.noteWritten([{ file: 'a.tf', before: '1', after: '2' }]);
  expect(load({ 'a.tf': '2' })).toBe(false);
});

test.each([{ 'a.tf': '2' }, { 'a.tf': '1', 'b.tf': '' }, {}])('finding %j instead is one', (texts) => {
  expect(watching({ 'a.tf': '1' }).load(texts)).toBe(true);
});

test('a plan of older text does not vouch for a change that came while it ran', () => {
  const { outside, load } = watching({ 'a.tf': '1' });
  load({ 'a.tf': '2' });
  const planned = outside.count;
  load({ 'a.tf': '3' });
  outside.confirmUpTo(planned);
  expect(outside.unconfirmed).toBe(true);
  outside.confirm();
  expect(outside.unconfirmed).toBe(false);
});
