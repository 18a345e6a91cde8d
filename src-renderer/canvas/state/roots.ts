// The root modules of the folder that the user opened. They stay on offer while one of them is the open project.
import type { Repository } from '../../../shared/api/diagram.ts';
import { closeProject } from '../../project/store.ts';

export interface Roots {
  readonly top: string;
  /** Relative to `top`, which is `.`. */
  readonly names: Repository['roots'];
  /** The one that is the open project. */
  readonly current: string;
}

const STORAGE_KEY = 'roots';

function folderOf(top: string, name: string): string {
  return name === '.' ? top : `${top}/${name}`;
}

/** `below` lists the root modules at and below the project's own folder. */
export function rootsAround(folder: string, below: Repository['roots']): Roots {
  const left = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null') as Roots | null;
  const portable = (path: string): string => path.replaceAll('\\', '/');
  const isOneOfThem = left && left.current !== '.' && portable(folderOf(left.top, left.current)) === portable(folder);
  return isOneOfThem ? left : { top: folder, names: below, current: '.' };
}

export function openRoot(roots: Roots, name: string): Promise<void> {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...roots, current: name }));
  return closeProject(folderOf(roots.top, name));
}
