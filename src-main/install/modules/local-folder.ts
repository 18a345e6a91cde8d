import { readlinkSync } from 'node:fs';
import { isAbsolute, posix, resolve, sep } from 'node:path';
import { cleanPath } from './source.ts';

const MOST_LINKS = 255;

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path).replaceAll(sep, '/');
  } catch {
    return undefined;
  }
}

/**
 * The folder of a local module as OpenTofu spells it, which becomes `path.module` and so part of plans: links are
 * followed, and the path stays relative to `root` unless one of them is absolute.
 */
export function localFolder(root: string, callerFolder: string, path: string): string {
  const written = cleanPath(posix.join(callerFolder, path));
  const pending = written.split('/');
  let followed = written.startsWith('/') ? '/' : '.';
  let links = 0;
  for (let segment = pending.shift(); segment !== undefined; segment = pending.shift()) {
    const next = posix.join(followed, segment);
    const target = linkTarget(resolve(root, next));
    if (target === undefined) {
      followed = next;
      continue;
    }
    // Links in a circle: the loader will find that it cannot read the folder.
    if (++links > MOST_LINKS) return written;
    if (isAbsolute(target)) followed = target.startsWith('/') ? '/' : '.';
    pending.unshift(...target.split('/'));
  }
  return followed;
}
