import { afterAll } from 'vitest';
import { backendContract } from './contract.ts';
import { startHttpState } from './servers/http-state.ts';

const server = await startHttpState();
afterAll(server.stop);

backendContract({ type: 'http', setUp: () => server, lockOutlivesRun: true, workspaces: false });
