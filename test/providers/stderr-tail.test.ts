import { expect, test } from 'vitest';
import { StderrTail } from '../../src-main/providers/plugin/stderr-tail.ts';

function tailOf(...chunks: string[]): string {
  const tail = new StderrTail();
  for (const chunk of chunks) tail.add(chunk);
  return tail.text;
}

test('the start of a panic outlasts a long trace, also when it comes in pieces', () => {
  const text = tailOf('noise\n'.repeat(5000), 'pan', 'ic: nil map\n\ngoroutine 1\n', 'frame\n'.repeat(50_000));
  expect(text).toMatch(/^panic: nil map\n\ngoroutine 1\nframe/);
  expect(text.length).toBeLessThanOrEqual(8192);
});

test('log entries are left out, however long they are', () => {
  const entry = `{"@level":"debug","body":"${'secret'.repeat(5000)}"}\n`;
  expect(tailOf(entry.slice(0, 20_000), entry.slice(20_000), '2026/01/01 [DEBUG] secret\n', 'no socket\n')).toBe(
    'no socket',
  );
});
