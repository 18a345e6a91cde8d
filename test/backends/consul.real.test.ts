import { afterAll, describe, expect, test } from 'vitest';
import { scratchProject } from '../support/project.ts';
import { backendContract } from './contract.ts';
import { startConsul } from './servers/consul.ts';
import { backendBlock, dataObject, stateAccess, stateOf } from './support.ts';

const { address, environment, stop } = await startConsul();
afterAll(stop);
const ask = async (path: string) => (await fetch(`http://${address}/v1/${path}`)).json();

describe('with gzip', () => {
  const setUp = () => ({ settings: 'path = "shop/main"\ngzip = true', environment });
  backendContract({ type: 'consul', setUp, lockOutlivesRun: true, workspaces: true });
});

test('a large state is split into chunks that OpenTofu reads, and that go when it shrinks', async () => {
  const project = scratchProject({ 'main.tf': backendBlock('consul', 'path = "large"') }, environment);
  const ours = stateAccess(project);
  await ours.init();
  await ours.save(stateOf(dataObject('terraform_data.a', 'x'.repeat(600_000)), 'terraform_data.b'));
  expect(await ask('kv/large?keys')).toHaveLength(4);
  expect((await project.tofu('state', 'rm', 'terraform_data.b')).status).toBe(0);
  expect((await ours.read()).state.objects.size).toBe(1);
  await ours.save(stateOf('terraform_data.a'));
  expect(await ask('kv/large?keys')).toEqual(['large']);
});
