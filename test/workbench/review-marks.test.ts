import { expect, test } from 'vitest';
import { impliedFromJson } from '../../src-main/engine/values/json.ts';
import { isTrueDrift } from '../../src-main/workbench/preview/review-marks.ts';

test.each([
  ['{"tags":null}', '{"tags":{}}', false],
  ['{"rules":[{"note":null,"ports":null}]}', '{"rules":[{"note":"","ports":[]}]}', false],
  ['{"tags":null}', '{"tags":{"team":"a"}}', true],
  ['{"tags":{}}', '{"tags":{"team":""}}', true],
  ['{"public":null}', '{"public":true}', true],
  ['{"rules":["a"]}', '{"rules":[]}', true],
  ['{"id":"a"}', 'null', true],
])('from %s to %s, drift is %s', (before, after, expected) => {
  expect(isTrueDrift({ before: impliedFromJson(before), after: impliedFromJson(after) })).toBe(expected);
});
