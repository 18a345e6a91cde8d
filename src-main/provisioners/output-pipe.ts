// Node gives a child process sockets for its output. Linux cannot open a socket by name, so a script that writes to
// /dev/stdout or /dev/stderr would fail. This is a real pipe.
import { execFile } from 'node:child_process';
import { constants, openSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';

export interface OutputPipe {
  readonly reader: Readable;
  /** A file descriptor, to be closed once the child has it. */
  readonly writer: number;
}

async function makePipe(): Promise<OutputPipe> {
  const folder = await mkdtemp(join(tmpdir(), 'groundplan-pipe-'));
  try {
    const path = join(folder, 'output');
    await promisify(execFile)('mkfifo', [path]);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { writer: openSync(path, 'w'), reader: new Socket({ fd, readable: true, writable: false }) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Undefined on other systems, and where none can be made: most commands run as well without. */
export async function openOutputPipe(): Promise<OutputPipe | undefined> {
  return process.platform === 'linux' ? makePipe().catch(() => undefined) : undefined;
}
