// What providers and old states may do without being refused, and what only warns.
import { expect, test } from 'vitest';
import { brokenPromises } from '../../../src-main/engine/objects/compatibility.ts';
import { planFaults } from '../../../src-main/engine/objects/plan-validity.ts';
import { withoutRemovedAttributes } from '../../../src-main/engine/objects/removed-attributes.ts';
import { impliedType } from '../../../src-main/engine/provider/implied-type.ts';
import { attributeSchema, blockSchema } from '../../../src-main/engine/provider/schema.ts';
import { valueFromJson } from '../../../src-main/engine/values/json.ts';
import { DYNAMIC, mapType, NUMBER } from '../../../src-main/engine/values/type.ts';
import { planFiles } from '../../support/engine.ts';

const rule = blockSchema({ port: attributeSchema(NUMBER, { optional: true }) });
const block = blockSchema(
  { sizes: attributeSchema(mapType(NUMBER), { optional: true }), free: attributeSchema(DYNAMIC, { optional: true }) },
  {
    list: { nesting: 'list', block: rule, minItems: 0, maxItems: 0 },
    set: { nesting: 'set', block: rule, minItems: 0, maxItems: 0 },
  },
);
const object = (json: object) => valueFromJson(JSON.stringify({ list: [], set: [], ...json }), impliedType(block));
const two = [{ port: 1 }, { port: 2 }];

test('attributes that the schema has lost are dropped at any depth, but only from a state of its version', () => {
  const kept = '"sizes":{"gone":12345678901234567890},"free":{"value":{"gone":1},"type":["map","number"]}';
  const stored = { schemaVersion: 1, attributes: `{"gone":1,${kept},"list":[{"port":1,"gone":[2]}]}` };
  expect(withoutRemovedAttributes({ version: 1, block }, stored).attributes).toBe(`{${kept},"list":[{"port":1}]}`);
  expect(withoutRemovedAttributes({ version: 2, block }, stored)).toBe(stored);
});

test('a plan may change the size of a set of blocks, but not of a list', () => {
  const faults = (name: string) =>
    planFaults(block, { prior: object({}), config: object({ [name]: two }), planned: object({ [name]: [two[0]] }) });
  expect(faults('set')).toEqual([]);
  expect(faults('list')).toEqual(['list has 1 items, and the configuration 2']);
});

test('a result may have null for no blocks, but not for an empty map', () => {
  expect(brokenPromises(block, object({}), object({ list: null, set: null }))).toEqual([]);
  expect(brokenPromises(block, object({ sizes: {} }), object({}))).toEqual(['sizes had a value, but now is null']);
});

test('deprecated variables and outputs warn where they are used', async () => {
  const { diagnostics } = await planFiles({
    'main.tf': `module "m" {\nsource = "./m"\nold = 1\n}\noutput "o" { value = module.m.old }`,
    'm/main.tf': `
      variable "old" { deprecated = "Set new." }
      variable "unused" {\ndefault = 1\ndeprecated = "Never shown."\n}
      output "old" {\nvalue = var.old\ndeprecated = "Read new."\n}`,
  });
  expect(diagnostics.map(({ severity, detail, range }) => [severity, detail, range?.file])).toEqual([
    ['warning', 'Set new.', 'main.tf'],
    ['warning', 'Read new.', 'main.tf'],
  ]);
});
