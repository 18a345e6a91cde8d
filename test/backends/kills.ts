// Kills an apply at a seeded moment, and compares the files that exist with what the tool can account for.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { withStorage } from '../../src-main/backends/open.ts';
import { readStoredState } from '../../src-main/backends/stored-state.ts';
import { LAUNCHER, scratchProject, succeeds, type ScratchProject } from '../support/project.ts';
import { startPostgres } from '../support/servers.ts';
import { toolchain } from '../support/toolchain.ts';
import { startAwsState } from './servers/aws.ts';
import { backendBlock, stateAccess } from './support.ts';

export const KILL_BACKENDS = ['local', 'pg', 's3'] as const;
export type Tool = 'groundplan' | 'tofu';

const LAYERS = ['a', 'b', 'c'];
const WIDTH = 20;
const MAIN = LAYERS.map(
  (name, index) => `resource "local_file" "${name}" {
    count    = ${WIDTH}
    filename = "made/\${terraform.workspace}/local_file.${name}[\${count.index}]"
    content  = ${index === 0 ? '"first"' : `local_file.${LAYERS[index - 1]}[count.index].id`}
  }\n`,
).join('');

async function startBackend(type: (typeof KILL_BACKENDS)[number]) {
  if (type === 'local') return { settings: '', environment: {}, stop: async () => undefined };
  if (type === 'pg') return { settings: '', ...(await startPostgres()) };
  const aws = await startAwsState();
  return { ...aws, settings: `${aws.settings}\nkey = "kills"\nuse_lockfile = true\ndynamodb_table = "locks"` };
}

export async function killProject(type: (typeof KILL_BACKENDS)[number]) {
  const { settings, environment, stop } = await startBackend(type);
  const project = scratchProject({ 'main.tf': MAIN + backendBlock(type, settings) }, environment);
  await succeeds(project.groundplan('init'));
  return { project, stop };
}

/** The next locked run, after the stale lock has been freed. */
async function accountOf(project: ScratchProject, environment: Record<string, string>) {
  const ours = stateAccess({ ...project, environment });
  await ours.storage(async ({ store }) => {
    const holder = store.lockEndsWithRun ? undefined : await store.holder?.();
    if (holder) await store.forceUnlock(holder.ID);
  });
  const { notices } = await ours.session(async ({ snapshot }) => snapshot, {
    operation: 'plan',
    lockTimeoutMs: 60_000,
  });
  const stored = await withStorage(await ours.load(), {}, readStoredState);
  return {
    recorded: new Set(stored?.file.state.objects.keys()),
    named: notices.map(({ detail }) => detail).join('\n'),
  };
}

export async function killOnce(project: ScratchProject, tool: Tool, seed: number) {
  const [moment = 0, delay = 0] = createHash('sha256').update(String(seed)).digest();
  const workspace = `${tool}-${seed}`;
  // Every other run stores as often as it can, so that kills also land inside a store.
  const eager = tool === 'groundplan' && seed % 2 === 1 ? { TF_STATE_PERSIST_INTERVAL: '0.001' } : undefined;
  const environment = { ...project.environment, TF_WORKSPACE: workspace, ...eager };
  const folder = project.path(`made/${workspace}`);
  const existing = () => (existsSync(folder) ? readdirSync(folder) : []);

  const [program, ...words] = tool === 'tofu' ? [toolchain.tofu] : [process.execPath, LAUNCHER];
  const options = { cwd: project.folder, env: environment, detached: true, stdio: 'ignore' } as const;
  const child = spawn(program!, [...words, 'apply', '-auto-approve'], options);
  const ended = once(child, 'exit');
  // Counting objects rather than time spreads the kills over the apply, however busy the machine is.
  while (existing().length <= moment % (LAYERS.length * WIDTH) && child.exitCode === null) await sleep(1);
  await sleep(delay % 8);
  if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL');
  const [status, signal] = await ended;
  if (signal === null && status !== 0) throw new Error(`The apply with seed ${seed} failed by itself.`);

  const { recorded, named } = await accountOf(project, environment);
  const objects = existing();
  const unrecorded = objects.filter((name) => !recorded.has(name));
  const lost = unrecorded.filter((name) => !named.includes(`${name} was being created`));
  return { killed: signal !== null, objects: objects.length, inFlight: unrecorded.length - lost.length, lost };
}
