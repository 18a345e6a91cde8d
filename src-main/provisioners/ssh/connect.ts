// Reaching a host, through a proxy and a bastion if there are any, and trying again while it boots.
import { once } from 'node:events';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { connect as connectSocket } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import ssh2, { type AnyAuthMethod, type BaseAgent, type Client, type ParsedKey } from 'ssh2';
import { codeOf, messageOf } from '../../../shared/diagnostic.ts';
import type { ProvisionerRun } from '../../engine/context.ts';
import type { Connection, Login, Proxy } from '../connection.ts';
import { authenticationMethods, openAgent } from './authentication.ts';
import { algorithmsFor, readPublicKey } from './keys.ts';

const ATTEMPT_MILLISECONDS = 30_000;
const FIRST_PAUSE_MILLISECONDS = 500;
const LONGEST_PAUSE_MILLISECONDS = 10_000;
const KEEPALIVE = { keepaliveInterval: 10_000, keepaliveCountMax: 12 };

/** A login with its keys read: a mistake in them is not worth trying again. */
interface Hop {
  readonly login: Login;
  readonly methods: readonly AnyAuthMethod[];
  readonly hostKey?: ParsedKey;
  readonly agent?: BaseAgent;
}

export interface Link {
  readonly client: Client;
  close(): void;
}

function prepareHop(login: Login, agent: BaseAgent | undefined): Hop {
  const hostKey = login.hostKey === undefined ? undefined : readPublicKey(login.hostKey);
  if (login.hostKey !== undefined && hostKey === undefined) {
    throw new Error('A host key cannot be read. Give it as in a .pub file: its type, a space and the key.');
  }
  return { login, methods: authenticationMethods(login, agent), hostKey, agent };
}

async function dial({ host, port }: Login, proxy: Proxy | undefined, signal: AbortSignal): Promise<Duplex> {
  if (proxy === undefined) {
    const socket = connectSocket({ host, port, noDelay: true });
    await once(socket, 'connect', { signal }).catch((failure: unknown) => {
      socket.destroy();
      throw failure;
    });
    return socket;
  }
  const path = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const authorization = proxy.credentials && {
    'proxy-authorization': `Basic ${Buffer.from(proxy.credentials).toString('base64')}`,
  };
  const options = {
    host: proxy.host,
    port: proxy.port,
    method: 'CONNECT',
    path,
    headers: { host: path, ...authorization },
  };
  const request = (proxy.secure ? secureRequest : plainRequest)({ ...options, agent: false }).end();
  const answer = await once(request, 'connect', { signal }).catch((failure: unknown) => {
    request.on('error', () => undefined).destroy();
    throw failure;
  });
  const [{ statusCode }, socket, head] = answer as [IncomingMessage, Duplex, Buffer];
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`the proxy answered with status ${statusCode}`);
  }
  socket.unshift(head);
  return socket;
}

function logIn({ login, methods, hostKey, agent }: Hop, sock: Duplex, client: Client): Promise<void> {
  return new Promise((resolve, reject) => {
    client
      .on('ready', resolve)
      // An agent that fails is only one method fewer.
      .on('error', (failure) => failure.level === 'agent' || reject(failure))
      .on('close', () => reject(new Error('the host closed the connection')))
      .connect({
        sock,
        username: login.user,
        authHandler: [...methods],
        agent,
        readyTimeout: 0,
        ...KEEPALIVE,
        ...(hostKey && {
          algorithms: { serverHostKey: algorithmsFor(hostKey) },
          hostVerifier: (offered: Buffer) => {
            const matches = offered.equals(hostKey.getPublicSSH());
            if (!matches) reject(new Error('the host key is not the expected one'));
            return matches;
          },
        }),
      });
  });
}

function tunnel(bastion: Client, { host, port }: Login): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    bastion.forwardOut('127.0.0.1', 0, host, port, (failure, channel) =>
      failure ? reject(failure) : resolve(channel),
    );
  });
}

async function attempt(
  target: Hop,
  bastion: Hop | undefined,
  proxy: Proxy | undefined,
  signal: AbortSignal,
): Promise<Link> {
  const socket = await dial((bastion ?? target).login, proxy, signal);
  const client = new ssh2.Client();
  // Every hop runs over this one socket, so that ends them all.
  const close = (): void => void socket.destroy();
  signal.addEventListener('abort', close);
  try {
    let stream = socket;
    if (bastion) {
      const jump = new ssh2.Client();
      await logIn(bastion, socket, jump).catch((cause: unknown) => {
        throw new Error(`at the bastion, ${messageOf(cause)}`, { cause });
      });
      stream = await tunnel(jump, target.login);
    }
    await logIn(target, stream, client);
    return { client, close };
  } catch (failure) {
    close();
    throw failure;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

/** A new host refuses connections, then logins, and may even change its keys, before it is ready. */
export async function connect(
  connection: Connection,
  { signal, print }: Pick<ProvisionerRun, 'signal' | 'print'>,
): Promise<Link> {
  const agent = connection.agent && openAgent(connection.agent);
  const target = prepareHop(connection.target, agent);
  const bastion = connection.bastion && prepareHop(connection.bastion, agent);
  const deadline = Date.now() + connection.timeoutMilliseconds;
  print(
    `Connecting over SSH${bastion ? ' through a bastion' : ''}${target.hostKey ? '' : ', without checking the host key'}...`,
  );

  let reason = 'the host did not answer';
  for (
    let pause = FIRST_PAUSE_MILLISECONDS;
    Date.now() < deadline;
    pause = Math.min(pause * 2, LONGEST_PAUSE_MILLISECONDS)
  ) {
    const patience = AbortSignal.timeout(Math.max(Math.ceil(Math.min(ATTEMPT_MILLISECONDS, deadline - Date.now())), 0));
    try {
      const link = await attempt(target, bastion, connection.proxy, AbortSignal.any([signal, patience]));
      print('Connected.');
      return link;
    } catch (failure) {
      signal.throwIfAborted();
      if (!patience.aborted) reason = codeOf(failure) || messageOf(failure);
    }
    await sleep(Math.max(Math.min(pause, deadline - Date.now()), 0), undefined, { signal });
  }
  throw new Error(
    `No SSH connection within ${connection.timeoutMilliseconds / 1000} s. The last attempt failed: ${reason}.`,
  );
}
