// The questions that come before each refactoring.
import { parseNode } from '../../shared/address/node.ts';
import type { BlockPath } from '../../shared/api/edit.ts';
import { select } from '../selection/store.ts';
import { initialise, reported } from './actions.ts';
import { ask, freshNodes, gesture } from './store.ts';

export function askToRename(id: string): void {
  const node = parseNode(id);
  const isFresh = freshNodes.has(id);
  const hasState = node?.kind === 'resource' || node?.kind === 'module';
  ask({
    title: `Rename ${id}`,
    description: 'Every reference to it changes too.',
    label: 'New name',
    initial: node?.name ?? '',
    confirm: 'Rename',
    // Only a block that was never applied can do without one.
    option:
      hasState && isFresh
        ? { label: 'Write a moved block (needed once it has been applied)', initial: false }
        : undefined,
    async submit(name, moved) {
      const renamed = await gesture('rename', { id, name, moved: moved || !isFresh });
      if (isFresh) freshNodes.add(renamed);
      select([renamed]);
      if (node?.kind === 'module') initialise();
    },
  });
}

export function askToExtractModule(ids: readonly string[]): void {
  ask({
    title: 'Extract into a module',
    description: 'The blocks move to a new folder under modules/. Nothing is created, changed or destroyed.',
    label: 'Module name',
    initial: '',
    confirm: 'Extract',
    async submit(name) {
      select([await gesture('extractModule', { ids, name })]);
      initialise();
    },
  });
}

export function askToExtractValue(
  place: { id: string; path: BlockPath; name: string },
  into: 'variable' | 'local',
): void {
  ask({
    title: `Turn ${place.name} into a ${into === 'local' ? 'local value' : 'variable'}`,
    description: into === 'local' ? 'The expression moves to a locals block.' : 'The value becomes its default.',
    label: 'Name',
    initial: place.name,
    confirm: 'Create',
    submit: (newName) => gesture('extractValue', { ...place, into, newName }),
  });
}

export async function repeatByCount(id: string): Promise<void> {
  await reported(gesture('repeatNode', { id }));
}

export function askToRepeatByKey(id: string): void {
  ask({
    title: `Repeat ${id} with for_each`,
    description: 'The existing object is kept, under this key.',
    label: 'Key',
    initial: '',
    confirm: 'Repeat',
    submit: (key) => gesture('repeatNode', { id, key }),
  });
}

export function askToMove(id: string, currentFile: string): void {
  ask({
    title: `Move ${id} to another file`,
    description: 'Its comments go with it. A file that does not exist is created.',
    label: 'File',
    initial: currentFile.slice(currentFile.lastIndexOf('/') + 1),
    confirm: 'Move',
    submit: (file) => gesture('moveToFile', { id, file }),
  });
}
