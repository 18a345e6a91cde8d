// The sending side of the SCP protocol. The host answers every line and every file with one status.
import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';

const FILE_MODE = 0o644;
const FOLDER_MODE = 0o755;

function header(kind: 'C' | 'D', mode: number, size: number, name: string): string {
  if (name.includes('\n')) throw new Error('SCP cannot copy a file with a line break in its name.');
  return `${kind}0${mode.toString(8)} ${size} ${name}\n`;
}

export class ScpSender {
  private readonly channel: Duplex;
  private readonly replies: AsyncIterator<Buffer, undefined>;
  private readonly closed: Promise<void>;
  private unread: Buffer = Buffer.alloc(0);

  constructor(channel: Duplex) {
    this.channel = channel;
    this.replies = channel[Symbol.asyncIterator]();
    this.closed = new Promise((resolve) => channel.once('close', resolve));
  }

  /** A zero byte means success; anything else begins a line that says what is wrong. */
  async awaitStatus(): Promise<void> {
    while (this.unread[0] !== 0 && !this.unread.includes('\n')) {
      const { value } = await this.replies.next();
      if (value === undefined) throw new Error('The upload broke off. Is "scp" installed on the host?');
      this.unread = Buffer.concat([this.unread, value]);
    }
    if (this.unread[0] !== 0)
      throw new Error(
        `The upload failed: ${this.unread
          .toString()
          .replace(/^[\x01\x02]/, '')
          .trim()}`,
      );
    this.unread = this.unread.subarray(1);
  }

  private async write(data: string | Buffer): Promise<void> {
    await Promise.race([new Promise((resolve) => this.channel.write(data, resolve)), this.closed]);
  }

  private async send(line: string): Promise<void> {
    await this.write(line);
    await this.awaitStatus();
  }

  private async sendChunks(
    name: string,
    size: number,
    chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
    mode: number,
  ): Promise<void> {
    await this.send(header('C', mode, size, name));
    let sent = 0;
    for await (const chunk of chunks) {
      sent += chunk.length;
      if (sent > size) break;
      if (chunk.length > 0) await this.write(chunk);
    }
    if (sent !== size) throw new Error('A file changed while it was being uploaded.');
    await this.send('\0');
  }

  sendBytes(name: string, bytes: Buffer, mode = FILE_MODE): Promise<void> {
    return this.sendChunks(name, bytes.length, [bytes], mode);
  }

  /** Links are followed. */
  async sendEntry(name: string, path: string): Promise<void> {
    const facts = await stat(path);
    if (facts.isFile()) return this.sendChunks(name, facts.size, readChunks(path), FILE_MODE);
    if (!facts.isDirectory()) throw new Error('Only files and folders can be uploaded.');
    await this.send(header('D', FOLDER_MODE, 0, name));
    await this.sendContents(path);
    await this.send('E\n');
  }

  async sendContents(folder: string): Promise<void> {
    for (const name of await readdir(folder)) await this.sendEntry(name, join(folder, name));
  }
}

/** Opens the file only once the host has agreed to take it. */
async function* readChunks(path: string): AsyncIterable<Buffer> {
  yield* createReadStream(path) as AsyncIterable<Buffer>;
}
