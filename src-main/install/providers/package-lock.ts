import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { tryFileLock } from '../../system/file-lock.ts';

/** Holds the lock that OpenTofu takes on a package's folder, so that two inits at once fetch it only once. */
export async function withPackageLock<Result>(
  folder: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  await mkdir(dirname(folder), { recursive: true });
  const handle = await open(`${folder}.lock`, 'a+');
  try {
    while (!(await tryFileLock(handle, 'exclusive'))) await delay(100, undefined, { signal });
    return await work();
  } finally {
    await handle.close();
  }
}
