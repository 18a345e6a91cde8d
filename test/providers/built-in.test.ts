import { expect, test } from 'vitest';
import { BUILT_IN_PROVIDER } from '../../shared/address/provider.ts';
import { error, Refusal } from '../../shared/diagnostic.ts';
import { attributeOf } from '../../src-main/engine/values/inspect.ts';
import { impliedFromJson, plainJson } from '../../src-main/engine/values/json.ts';
import { STRING } from '../../src-main/engine/values/type.ts';
import { nullValue, stringValue, unknownValue, type Value } from '../../src-main/engine/values/value.ts';
import { builtInProvider } from '../../src-main/providers/built-in/provider.ts';
import { DATA_TYPE } from '../../src-main/providers/built-in/terraform-data.ts';

const provider = builtInProvider(async ({ workspace }) => {
  if (workspace === 'locked') throw new Refusal(error('Denied', 'No access.'));
  return workspace === 'default' ? new Map([['a', stringValue('stored')]]) : undefined;
});
const type = 'terraform_data';
const valueOf = (data: object) => impliedFromJson(JSON.stringify(data));
const dataOf = (value: Value) => JSON.parse(plainJson(value));
const stored = { id: 'old', input: 'a', output: 'a', triggers_replace: 1 };

test.each([
  ['nothing', {}, stringValue('old'), stringValue('a'), 0],
  ['the input', { input: 'b' }, stringValue('old'), unknownValue(STRING), 0],
  ["the trigger's type", { triggers_replace: '1' }, unknownValue(STRING, { notNull: true }), unknownValue(STRING), 1],
])('a change of %s', async (_, change, id, output, replacements) => {
  const proposed = valueOf({ ...stored, ...change });
  const answer = await provider.planResource({ type, prior: { value: valueOf(stored) }, proposed, config: proposed });
  expect(['id', 'output'].map((name) => attributeOf(answer.planned.value, name))).toEqual([id, output]);
  expect(answer.requiresReplace).toHaveLength(replacements);
});

test('a new object gets an id, and its input as its output', async () => {
  const config = valueOf({ id: null, input: [1], output: null, triggers_replace: null });
  const prior = nullValue(DATA_TYPE);
  const { planned } = await provider.planResource({ type, prior: { value: prior }, proposed: config, config });
  const { object } = await provider.applyResource({ type, prior, planned, config });
  expect(dataOf(object!.value)).toMatchObject({ id: expect.stringMatching(/^[0-9a-f-]{36}$/), output: [1] });
});

test('only a null_resource can be moved to it, and damaged state is an error', async () => {
  const source = { schemaVersion: 0, attributes: '{"id":"7","triggers":{"a":"b"}}' };
  const move = (sourceType: string) =>
    provider.moveState({ sourceProvider: BUILT_IN_PROVIDER, sourceType, source, targetType: type });
  const { value } = (await move('null_resource')).object;
  expect(dataOf(value)).toEqual({ id: '7', input: null, output: null, triggers_replace: { a: 'b' } });
  expect(attributeOf(value, 'triggers_replace')?.kind).toBe('object');
  expect((await move('random_id')).diagnostics).toMatchObject([{ summary: 'Unsupported move' }]);
  const damaged = await provider.upgradeState(type, { schemaVersion: 0, attributes: '{"id":[]}' });
  expect(damaged.diagnostics).toMatchObject([{ summary: 'Invalid object in state' }]);
});

test('remote outputs win over defaults, and a missing or closed state is an error', async () => {
  const read = (workspace: string | null) =>
    provider.readData(
      'terraform_remote_state',
      valueOf({ backend: 'local', config: null, defaults: { a: 1, b: 2 }, outputs: null, workspace }),
    );
  expect(dataOf((await read(null)).value).outputs).toEqual({ a: 'stored', b: 2 });
  expect((await read('other')).diagnostics).toMatchObject([{ summary: 'Remote state not found' }]);
  expect((await read('locked')).diagnostics).toMatchObject([{ summary: 'Denied' }]);
});
