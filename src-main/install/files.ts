import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rename, rm, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Without a byte order mark; undefined if there is no such file. */
export function readOptionalText(path: string): string | undefined {
  return existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : undefined;
}

/** Readers see the old text or the new, never a part. */
export async function writeWhole(path: string, text: string, mode?: number): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, text, mode === undefined ? {} : { mode });
}

/** Lends a folder inside `parent`, so that what is prepared in it can be moved into place in one step. */
export async function withStaging<Result>(parent: string, work: (staging: string) => Promise<Result>): Promise<Result> {
  await mkdir(parent, { recursive: true });
  const staging = await mkdtemp(join(parent, '.staging-'));
  try {
    return await work(staging);
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Moves a finished folder or link from `staging` to `target`. What was there goes into `staging`. */
export async function moveIntoPlace(prepared: string, target: string, staging: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await rename(target, join(staging, 'replaced')).catch((thrown: NodeJS.ErrnoException) => {
    if (thrown.code !== 'ENOENT') throw thrown;
  });
  await rename(prepared, target);
}

/** Makes `target` a link to the folder `source`, unless it is that folder already. */
export async function linkIntoPlace(source: string, target: string, staging: string): Promise<void> {
  if (existsSync(target) && (await realpath(target)) === (await realpath(source))) return;
  const link = join(staging, 'link');
  // Windows lets everyone make junctions; other systems ignore the word.
  await symlink(source, link, 'junction');
  await moveIntoPlace(link, target, staging);
}
