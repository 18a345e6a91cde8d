// Unpacks archives into a new folder. An entry that reaches outside it fails the whole archive.
import { spawn } from 'node:child_process';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '../../shared/diagnostic.ts';

const LARGEST_CONTENT = 8 * 1024 ** 3;

/** Formats by their name or file ending, with the program that undoes a compression which Node lacks. */
const TAR_FORMATS = new Map<string, string | undefined>([
  ['tar.gz', undefined],
  ['tgz', undefined],
  ['tar', undefined],
  ['tar.bz2', 'bzip2'],
  ['tbz2', 'bzip2'],
  ['tar.xz', 'xz'],
  ['txz', 'xz'],
]);

export function archiveFormatOf(path: string): string | undefined {
  return ['zip', ...TAR_FORMATS.keys()].find((format) => path.endsWith(`.${format}`));
}

function checkSize(size: number): void {
  if (size > LARGEST_CONTENT) throw new Error('it holds more than 8 GiB');
}

/** Returns the names of its folder entries, which count in a zip file's hash. Links become plain files. */
async function extractZip(archive: string, target: string, signal: AbortSignal | undefined): Promise<string[]> {
  const { default: yauzl } = await import('yauzl');
  // The reader refuses absolute names and "..".
  const zip = await yauzl.openPromise(archive);
  const folders: string[] = [];
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    const path = join(target, entry.fileName);
    checkSize((size += entry.uncompressedSize));
    if (entry.fileName.endsWith('/')) {
      folders.push(entry.fileName);
      await mkdir(path, { recursive: true });
      continue;
    }
    await mkdir(dirname(path), { recursive: true });
    const mode = ((entry.externalFileAttributes >>> 16) & 0o111) === 0 ? 0o644 : 0o755;
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path, { mode }), { signal });
  }
  return folders;
}

async function decompress(program: string, archive: string, signal: AbortSignal | undefined): Promise<string> {
  const output = `${archive}.tar`;
  const child = spawn(program, ['-dc'], { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true, signal });
  const ended = new Promise<void>((resolve, reject) => {
    child.on('error', (failure) => reject(new Error(`it needs the program ${program} (${failure.message})`)));
    child.on('close', (status) => (status === 0 ? resolve() : reject(new Error(`${program} cannot read it`))));
  });
  const copies = [pipeline(createReadStream(archive), child.stdin), pipeline(child.stdout, createWriteStream(output))];
  // The program's own failure explains more than the broken pipes that follow from it.
  await Promise.all([ended, Promise.allSettled(copies)]);
  await Promise.all(copies);
  return output;
}

async function extractTar(file: string, target: string): Promise<void> {
  const { extract } = await import('tar');
  let size = 0;
  // When strict, the library refuses names and links that lead outside.
  await extract({
    file,
    cwd: target,
    strict: true,
    preserveOwner: false,
    onEntry: (entry) => checkSize((size += entry.size)),
  });
}

/** Returns the names of a zip file's folder entries. */
export async function extractArchive(
  format: string,
  archive: string,
  target: string,
  signal?: AbortSignal,
): Promise<string[]> {
  try {
    await mkdir(target, { recursive: true });
    if (format === 'zip') return await extractZip(archive, target, signal);
    if (!TAR_FORMATS.has(format))
      throw new Error(`"${format}" is not one of zip, ${[...TAR_FORMATS.keys()].join(', ')}`);
    const program = TAR_FORMATS.get(format);
    await extractTar(program === undefined ? archive : await decompress(program, archive, signal), target);
    return [];
  } catch (thrown) {
    throw new Error(`the archive cannot be unpacked: ${messageOf(thrown)}`, { cause: thrown });
  }
}
