import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { error, messageOf, Refusal } from '../../shared/diagnostic.ts';
import type { Invocation } from './command.ts';

/** A file that the command line names. */
export async function readNamedFile(file: string, cli: Invocation): Promise<Uint8Array> {
  try {
    return await readFile(resolve(cli.folder, file));
  } catch (thrown) {
    throw new Refusal(error(`Cannot read ${file}`, messageOf(thrown)));
  }
}
