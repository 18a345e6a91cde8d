// Finding folders. Outside an open project, a window learns nothing but the names of folders.
import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { FolderListing } from '../../shared/api/host.ts';
import { error, messageOf, Refusal } from '../../shared/diagnostic.ts';

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

export async function realFolder(path: string): Promise<string> {
  if (!(await isFolder(path))) throw new Refusal(error('No such folder', `${path} is missing, or is not a folder.`));
  return realpath(path);
}

export async function listFolder(path: string): Promise<FolderListing> {
  const folder = await realFolder(path);
  const entries = await readdir(folder, { withFileTypes: true }).catch((thrown: unknown) => {
    throw new Refusal(error('Cannot read the folder', messageOf(thrown)));
  });
  const visible = entries.filter(({ name }) => !name.startsWith('.'));
  const folders = [];
  for (const entry of visible) {
    const inside = { name: entry.name, path: join(folder, entry.name) };
    if (entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(inside.path)))) folders.push(inside);
  }
  return {
    folder,
    parent: dirname(folder) === folder ? undefined : dirname(folder),
    folders: folders.sort((left, right) => left.name.localeCompare(right.name)),
    configurationFiles: visible.filter(({ name }) => /\.(tf|tofu)(\.json)?$/.test(name)).length,
  };
}
