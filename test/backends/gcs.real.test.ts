import { afterAll, expect, test } from 'vitest';
import { withStorage } from '../../src-main/backends/open.ts';
import { readSnapshot } from '../../src-main/backends/session.ts';
import { scratchProject } from '../support/project.ts';
import { backendContract } from './contract.ts';
import { startGcs } from './servers/gcs.ts';
import { backendBlock, stateAccess, stateOf } from './support.ts';

const { objects, environment, stop } = await startGcs();
afterAll(stop);

const key = Buffer.alloc(32, 7).toString('base64');
backendContract({
  type: 'gcs',
  setUp: () => ({ settings: `bucket = "harbour"\nprefix = "/shop/eu"\nencryption_key = "${key}"`, environment }),
  lockOutlivesRun: true,
  workspaces: true,
});

test('a bucket that has gone does not read as an empty state', async () => {
  const project = await stateAccess(scratchProject({}, environment)).load();
  const read = withStorage(project, { record: { type: 'gcs', config: { bucket: 'absent' }, hash: 0 } }, readSnapshot);
  await expect(read).rejects.toThrow('there is no bucket "absent"');
});

test('a write that went round the lock is not overwritten', async () => {
  const ours = stateAccess(scratchProject({ 'main.tf': backendBlock('gcs', 'bucket = "harbour"') }, environment));
  await ours.init();
  const diagnostics = await ours.session(async (session) => {
    await ours.session((intruder) => intruder.save(stateOf('terraform_data.theirs')), { lock: false });
    return session.save(stateOf('terraform_data.mine'));
  });
  expect(diagnostics[0]!.detail).toContain('somebody else has written it');
  expect(objects.get('default.tfstate')!.bytes.toString()).toContain('"theirs"');
});
