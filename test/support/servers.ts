import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProgram, succeeds } from './project.ts';
import { scratchFolder } from './scratch.ts';
import { testEnvironment, toolchain } from './toolchain.ts';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1');
    socket.on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

/** Starts a server, waits until it is ready, and returns what stops it. */
export async function startServer(
  [program, ...words]: readonly string[],
  isReady: () => Promise<boolean>,
  stopSignal: NodeJS.Signals = 'SIGTERM',
): Promise<() => Promise<void>> {
  const child = spawn(program!, words, { env: testEnvironment(), stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-4000)));
  const kill = () => child.kill(stopSignal);
  process.once('exit', kill);
  while (!(await isReady())) {
    if (hasEnded(child)) throw new Error(`${program} ended before it was ready:\n${log}`);
    await sleep(100);
  }
  return async () => {
    process.off('exit', kill);
    if (hasEnded(child)) return;
    kill();
    await once(child, 'exit');
  };
}

/** An empty AWS mock on loopback. Give its `environment` to `scratchProject`. */
export async function startMoto() {
  const port = await freePort();
  const stop = await startServer([toolchain.moto, '-H', '127.0.0.1', '-p', String(port)], () => isListening(port));
  const endpoint = `http://127.0.0.1:${port}`;
  // S3 Control puts the account id in front of the endpoint's host name; the proxy keeps those calls on loopback.
  return { port, endpoint, environment: { AWS_ENDPOINT_URL: endpoint, HTTP_PROXY: endpoint }, stop };
}

/** An empty PostgreSQL on loopback that trusts the user `postgres`. */
export async function startPostgres() {
  const data = join(scratchFolder(), 'data');
  const port = String(await freePort());
  // PostgreSQL refuses to run as root.
  const asUser = process.getuid?.() === 0 ? ['unshare', '--user', '--map-user=1000', '--map-group=1000'] : [];
  const command = (name: string, ...words: string[]) => [...asUser, join(dirname(toolchain.postgres), name), ...words];
  const run = ([program, ...words]: string[]) =>
    startProgram(program!, words, dirname(data), testEnvironment()).finished;

  await succeeds(run(command('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync', data)));
  const stop = await startServer(
    command('postgres', '-D', data, '-h', '127.0.0.1', '-p', port, '-k', '', '-F'),
    async () => (await run(command('pg_isready', '-h', '127.0.0.1', '-p', port, '-U', 'postgres'))).status === 0,
    'SIGINT',
  );
  const url = `postgres://postgres@127.0.0.1:${port}/postgres?sslmode=disable`;
  const environment = { PGHOST: '127.0.0.1', PGPORT: port, PGUSER: 'postgres', PGSSLMODE: 'disable', PG_CONN_STR: url };
  return { port: Number(port), url, environment, stop };
}
