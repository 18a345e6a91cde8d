import { afterAll, expect, test } from 'vitest';
import { scratchProject } from '../support/project.ts';
import { backendContract } from './contract.ts';
import { startAzure } from './servers/azure.ts';
import { backendBlock, namesIn, stateAccess, stateOf } from './support.ts';

const { settings, environment, signIns, stop } = await startAzure();
afterAll(stop);

function opened(block: string, signIn: Record<string, string>) {
  return stateAccess(scratchProject({ 'main.tf': backendBlock('azurerm', block) }, { ...environment, ...signIn }));
}

backendContract({
  type: 'azurerm',
  setUp: () => ({
    settings: `${settings}\nkey = "shop/main.tfstate"`,
    environment: { ...environment, ...signIns.key },
  }),
  lockOutlivesRun: true,
  workspaces: true,
});

test.each(['signature', 'entra', 'oidc', 'fetchedKey'] as const)('signs in by %s', async (name) => {
  const ours = opened(`${settings}\nkey = "${name}"\nsnapshot = true`, signIns[name]);
  await ours.init();
  expect(await ours.save(stateOf('terraform_data.a'))).toEqual([]);
  expect(namesIn(await ours.read())).toEqual(['terraform_data.a']);
});

test('wrong credentials and a missing container are errors', async () => {
  const block = `${settings}\nkey = "k"`;
  await expect(opened(block, { ...signIns.entra, ARM_CLIENT_SECRET: 'wrong' }).init()).rejects.toThrow(
    'invalid_client',
  );
  await expect(opened(block.replace('"states"', '"absent"'), signIns.key).init()).rejects.toThrow(/container/);
});
