// What provisioners do on a host once they are connected. Loaded only then, as ssh2 is slow to load.
import { once } from 'node:events';
import { basename, posix } from 'node:path';
import type { Client, ClientChannel, ExecOptions } from 'ssh2';
import type { ProvisionerRun } from '../../engine/context.ts';
import type { Connection } from '../connection.ts';
import { printLines } from '../output.ts';
import { connect } from './connect.ts';
import { ScpSender } from './scp.ts';

/** Scripts expect a terminal, as `sudo` may. */
const TERMINAL: ExecOptions['pty'] = { term: 'xterm', rows: 80, cols: 40, modes: { ECHO: 0 } };

export class RemoteHost {
  private readonly client: Client;
  private readonly forwardsAgent: boolean;
  private readonly disconnected: Promise<void>;
  readonly platform: Connection['platform'];

  constructor(client: Client, connection: Connection) {
    this.client = client;
    this.forwardsAgent = connection.agent !== undefined;
    this.platform = connection.platform;
    this.disconnected = new Promise((resolve) => client.once('close', resolve));
  }

  quote(word: string): string {
    if (this.platform === 'unix') return `'${word.replaceAll("'", `'\\''`)}'`;
    return /[\s&|<>^()]/.test(word) ? `"${word}"` : word;
  }

  /** `watch` is called before any event of the channel can be missed. */
  private execute<Result>(
    command: string,
    options: ExecOptions,
    watch: (channel: ClientChannel) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.client.exec(command, options, (failure, channel) => (failure ? reject(failure) : resolve(watch(channel))));
      // A request made while the connection goes down is never answered.
      void this.disconnected.then(() => reject(new Error('The connection closed before the work was done.')));
    });
  }

  async run(command: string, print: (line: string) => void): Promise<void> {
    let hasStarted = false;
    const start = (agentForward: boolean): Promise<unknown[]> => {
      const options = { pty: this.platform === 'unix' && TERMINAL, agentForward };
      return this.execute(command, options, (channel) => {
        hasStarted = true;
        printLines(channel, print);
        printLines(channel.stderr, print);
        return once(channel, 'close');
      });
    };
    // A host may forbid agent forwarding, and most scripts do not need it.
    const [status, signal] = await start(this.forwardsAgent).catch((failure: unknown) => {
      if (this.forwardsAgent && !hasStarted) return start(false);
      throw failure;
    });
    if (typeof signal === 'string') throw new Error(`The script was ended by ${signal}.`);
    if (typeof status !== 'number') throw new Error('The connection closed before the script had ended.');
    if (status !== 0) throw new Error(`The script ended with exit status ${status}.`);
  }

  private upload(flags: string, target: string, send: (scp: ScpSender) => Promise<void>): Promise<void> {
    const command = `scp ${flags} ${this.quote(target.startsWith('-') ? `./${target}` : target)}`;
    return this.execute(command, {}, async (channel) => {
      channel.stderr.resume();
      const scp = new ScpSender(channel);
      try {
        await scp.awaitStatus();
        await send(scp);
      } finally {
        channel.end();
      }
    });
  }

  /** `-d` makes a missing folder an error; without it, the file would be written under the folder's name. */
  private uploadOne(destination: string, send: (scp: ScpSender, name: string) => Promise<void>): Promise<void> {
    const path = this.platform === 'windows' ? destination.replaceAll('\\', '/') : destination;
    return this.upload('-dt', path.endsWith('/') ? path : posix.dirname(path), (scp) =>
      send(scp, posix.basename(path)),
    );
  }

  writeFile(destination: string, bytes: Buffer, mode?: number): Promise<void> {
    return this.uploadOne(destination, (scp, name) => scp.sendBytes(name, bytes, mode));
  }

  copyFile(path: string, destination: string): Promise<void> {
    return this.uploadOne(destination, (scp, name) => scp.sendEntry(name, path));
  }

  copyFolder(path: string, destination: string, part: 'whole' | 'contents'): Promise<void> {
    if (part === 'contents') return this.upload('-rdt', destination, (scp) => scp.sendContents(path));
    return this.upload('-rt', destination, (scp) => scp.sendEntry(basename(path), path));
  }
}

export async function withRemoteHost(
  connection: Connection,
  run: Pick<ProvisionerRun, 'signal' | 'print'>,
  work: (host: RemoteHost) => Promise<void>,
): Promise<void> {
  const link = await connect(connection, run);
  const hangUp = (): void => link.close();
  run.signal.addEventListener('abort', hangUp);
  try {
    run.signal.throwIfAborted();
    await work(new RemoteHost(link.client, connection));
  } finally {
    run.signal.removeEventListener('abort', hangUp);
    hangUp();
  }
}
