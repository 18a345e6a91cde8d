// The operating system's lock on an open file: the one that OpenTofu takes, and that ends with its process.
import type { FileHandle } from 'node:fs/promises';
import { codeOf } from '../../shared/diagnostic.ts';

export async function tryFileLock(handle: FileHandle, kind: 'exclusive' | 'shared'): Promise<boolean> {
  const { tryLock } = await import('fs-native-extensions');
  try {
    return tryLock(handle.fd, { shared: kind === 'shared' });
  } catch (thrown) {
    // POSIX allows EACCES for a held lock, and Windows answers EBUSY.
    if (codeOf(thrown) === 'EACCES' || codeOf(thrown) === 'EBUSY') return false;
    throw thrown;
  }
}
