// Every path that a function touches goes through `admit`.
import { isUtf8 } from 'node:buffer';
import { closeSync, existsSync, openSync, readSync, realpathSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { codeOf, messageOf } from '../../../shared/diagnostic.ts';
import { quoteText } from '../values/text.ts';
import type { FunctionContext } from './context.ts';
import { checkTextLength } from './limits.ts';
import { FunctionError } from './spec.ts';

const CHUNK_BYTES = 64 * 1024;

/** Turns the system's refusals, such as a missing permission, into the user's error. */
export function onDisk<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (thrown) {
    throw new FunctionError(messageOf(thrown), 0);
  }
}

function isInside(folder: string, path: string): boolean {
  // On Windows, merely looking at \\host\share would connect to that host.
  if (relative(parse(folder).root, parse(path).root) !== '') return false;
  let existing = path;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const route = onDisk(() => relative(realpathSync(folder), realpathSync(existing)));
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

export function admit(absolutePath: string, { confineTo, onRead }: FunctionContext): string {
  if (confineTo !== undefined && !isInside(confineTo, absolutePath)) {
    throw new FunctionError(`${quoteText(absolutePath)} lies outside the project, which is not trusted yet`, 0);
  }
  onRead?.(absolutePath);
  return absolutePath;
}

export function expandHome(path: string): string {
  if (!path.startsWith('~')) return path;
  if (!/^~($|[/\\])/.test(path))
    throw new FunctionError("~ can stand only for your own home folder, not another user's", 0);
  return resolve(join(homedir(), path.slice(1)));
}

/** Unlike `throwIfNoEntry`, this still throws for a path that leads through a file. */
function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (thrown) {
    if (codeOf(thrown) === 'ENOENT') return undefined;
    throw thrown;
  }
}

/** Undefined when nothing is there. Anything but a regular file is an error: a pipe or a device may never end. */
export function findFile(path: string, context: FunctionContext): string | undefined {
  const absolutePath = admit(resolve(context.folder, expandHome(path)), context);
  const stats = onDisk(() => statIfPresent(absolutePath));
  if (stats === undefined || stats.isFile()) return stats && absolutePath;
  throw new FunctionError(`${quoteText(path)} is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}`, 0);
}

export function* readChunks(path: string, context: FunctionContext): Generator<Buffer> {
  const file = findFile(path, context);
  if (file === undefined) {
    const advice = 'a file that a resource creates must be read through that resource or a data source';
    throw new FunctionError(`there is no file at ${quoteText(path)}; ${advice}`, 0);
  }
  const descriptor = onDisk(() => openSync(file, 'r'));
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = onDisk(() => readSync(descriptor, chunk));
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(path: string, context: FunctionContext): Buffer {
  const chunks: Buffer[] = [];
  let length = 0;
  for (const chunk of readChunks(path, context)) {
    checkTextLength((length += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A byte order mark and line ends stay as they are. */
export function readText(path: string, context: FunctionContext): string {
  const bytes = readBytes(path, context);
  if (!isUtf8(bytes)) throw new FunctionError(`${quoteText(path)} is not UTF-8 text; filebase64 reads any file`, 0);
  return bytes.toString();
}
