// The two hashes of lock files: `h1:` covers a package's files, and `zh:` the zip file that they came in.
import { createHash } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { mkdir, open, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { cacheFolder } from '../../user-folders.ts';

/** Hexadecimal SHA-256 by file name, with forward slashes. */
export type Digests = ReadonlyMap<string, string>;

const CHUNK_BYTES = 1024 * 1024;
const WORTH_REMEMBERING = 4 * 1024 * 1024;

/** Reads the next chunk while it hashes one. A stream does not, and takes half as long again for a large provider. */
export async function digestOfFile(file: string, algorithm = 'sha256'): Promise<string> {
  const hash = createHash(algorithm);
  const handle = await open(file);
  try {
    let spare = Buffer.allocUnsafe(CHUNK_BYTES);
    let { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(CHUNK_BYTES));
    while (bytesRead > 0) {
      const next = handle.read(spare);
      hash.update(buffer.subarray(0, bytesRead));
      spare = buffer;
      ({ buffer, bytesRead } = await next);
    }
    return hash.digest('hex');
  } finally {
    await handle.close();
  }
}

/** Any write changes the ctime, and no program can set it back. */
function fingerprint({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return [dev, ino, size, mtimeNs, ctimeNs].join('-');
}

/** A write within the same tick of the file system's clock would leave the fingerprint as it is. */
async function awaitNextTick({ ctimeNs, ctimeMs }: BigIntStats): Promise<void> {
  const tick = ctimeNs % 10_000_000n === 0n ? 2000 : 20;
  const left = Math.min(tick, Number(ctimeMs) + tick - Date.now());
  if (left > 0) await delay(left);
}

/** Reading the AWS provider takes more than a second, so the digests of large files are kept. */
async function rememberedDigest(file: string, environment: NodeJS.ProcessEnv): Promise<string> {
  const before = await stat(file, { bigint: true });
  if (before.size < WORTH_REMEMBERING) return digestOfFile(file);
  const folder = join(cacheFolder(environment), 'digests', 'v1');
  const note = join(folder, fingerprint(before));
  const remembered = await readFile(note, 'utf8').catch(() => '');
  if (/^[0-9a-f]{64}$/.test(remembered)) return remembered;

  await awaitNextTick(before);
  const digest = await digestOfFile(file);
  if (fingerprint(await stat(file, { bigint: true })) === fingerprint(before)) {
    // A cache that cannot be written costs only time.
    await mkdir(folder, { recursive: true, mode: 0o700 })
      .then(() => writeFile(note, digest))
      .catch(() => undefined);
  }
  return digest;
}

export async function digestsOfFolder(folder: string, environment: NodeJS.ProcessEnv): Promise<Digests> {
  const digests = new Map<string, string>();
  const pending = [''];
  for (const prefix of pending) {
    for (const entry of await readdir(join(folder, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (entry.isDirectory()) pending.push(`${name}/`);
      else digests.set(name, await rememberedDigest(join(folder, name), environment));
    }
  }
  return digests;
}

/** `zipFolders` are a zip file's folder entries, which count as empty files when the archive itself is hashed. */
export function contentHash(digests: Digests, zipFolders: readonly string[] = []): string {
  const nothing = createHash('sha256').digest('hex');
  const entries = [...digests, ...zipFolders.map((name) => [name, nothing] as const)];
  entries.sort(([left], [right]) => Buffer.compare(Buffer.from(left), Buffer.from(right)));
  const lines = entries.map(([name, digest]) => `${digest}  ${name}\n`);
  return `h1:${createHash('sha256').update(lines.join('')).digest('base64')}`;
}

export async function hashOfFolder(folder: string, environment: NodeJS.ProcessEnv): Promise<string> {
  return contentHash(await digestsOfFolder(folder, environment));
}
