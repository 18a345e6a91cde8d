import { expect, test } from 'vitest';
import type { ResourceChange } from '../../src-main/engine/plan/plan.ts';
import { impliedFromJson } from '../../src-main/engine/values/json.ts';
import { printValue } from '../../src-main/engine/values/print.ts';
import { withoutNoise } from '../../src-main/workbench/changes/drift.ts';

test.each([
  ['{"limit":1,"roles":null}', '{"limit":3,"roles":[]}', '{"limit":1,"roles":[]}'],
  ['{"rule":{"note":null,"port":1}}', '{"rule":{"note":"","port":2}}', '{"rule":{"note":"","port":1}}'],
  ['{"open":null,"roles":["a"]}', '{"open":true,"roles":null}', '{"open":null,"roles":["a"]}'],
])('a drift from %s to %s is shown as one from %s', (before, after, shown) => {
  const drift = { before: impliedFromJson(before), after: impliedFromJson(after) } as ResourceChange;
  expect(printValue(withoutNoise(drift).before)).toBe(printValue(impliedFromJson(shown)));
});
