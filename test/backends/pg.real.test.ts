import { Client } from 'pg';
import { afterAll, expect, test, vi } from 'vitest';
import { scratchProject } from '../support/project.ts';
import { startPostgres } from '../support/servers.ts';
import { backendContract } from './contract.ts';
import { backendBlock, dataObject, namesIn, stateAccess, stateOf } from './support.ts';

const { url, port, environment, stop } = await startPostgres();
afterAll(stop);

backendContract({
  type: 'pg',
  setUp: () => ({ settings: 'schema_name = "shop \\"state\\""\ntable_name = "all states"', environment }),
  lockOutlivesRun: false,
  workspaces: true,
});

test('a connection that breaks in mid-apply stops the run, and the next run recovers its work', async () => {
  const settings = `conn_str = "host=127.0.0.1 port=${port} user='postgres' sslmode=disable"`;
  const ours = stateAccess(
    scratchProject({ 'main.tf': backendBlock('pg', settings) }, { TF_STATE_PERSIST_INTERVAL: '0.05' }),
  );
  await ours.init();
  await ours.session(async ({ recorder, save }) => {
    await recorder.begin(stateOf());
    const administrator = new Client(url);
    await administrator.connect();
    await administrator.query("SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE locktype = 'advisory'");
    await administrator.end();
    await vi.waitUntil(() => recorder.broken.aborted, { timeout: 60_000 });
    expect(recorder.broken.reason.message).toContain('The state lock was lost');
    await recorder.record([{ kind: 'put', object: dataObject('terraform_data.a') }]);
    expect(await save(stateOf('terraform_data.a'))).toMatchObject([{ summary: 'The state could not be stored' }]);
  });
  expect(namesIn(await ours.session(async ({ snapshot }) => snapshot))).toEqual(['terraform_data.a']);
});
