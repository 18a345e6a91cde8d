// `init -plugin-dir` holds for later inits too. The list is kept where OpenTofu keeps it.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { readOptionalText, writeWhole } from '../files.ts';

function readList(file: string): readonly string[] {
  try {
    const list: unknown = JSON.parse(readOptionalText(file) ?? '[]');
    if (Array.isArray(list)) return list.map(String);
  } catch {
    // Reported below.
  }
  throw new Refusal(error('Damaged list of plugin folders', `${file} is not a JSON list. Give -plugin-dir again.`));
}

/** The folders that are given, or else those of an earlier init. One empty name forgets them. */
export async function pluginFolders(dataDir: string, given: readonly string[]): Promise<readonly string[]> {
  const file = join(dataDir, 'plugin_path');
  if (given.length === 0) return readList(file);
  const folders = given.filter((folder) => folder !== '');
  await (folders.length > 0 ? writeWhole(file, JSON.stringify(folders, undefined, 2)) : rm(file, { force: true }));
  return folders;
}
