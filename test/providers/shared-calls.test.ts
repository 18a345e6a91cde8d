import { expect, test } from 'vitest';
import { SharedCalls } from '../../src-main/providers/plugin/shared-calls.ts';

test('only the same question on the same topic shares a call, and only while it runs', async () => {
  const calls = new SharedCalls<number>();
  let count = 0;
  const ask = (topic: string, question: string) => calls.share(topic, Buffer.from(question), async () => ++count);
  expect(await Promise.all([ask('a', 'x'), ask('a', 'x'), ask('b', 'x'), ask('a', 'y')])).toEqual([1, 1, 2, 3]);
  expect(await ask('a', 'y')).toBe(4);
});

test('a failure is not remembered', async () => {
  const calls = new SharedCalls<string>();
  await expect(calls.share('a', Buffer.from('x'), () => Promise.reject(new Error('lost')))).rejects.toThrow('lost');
  expect(await calls.share('a', Buffer.from('x'), async () => 'fine')).toBe('fine');
});
