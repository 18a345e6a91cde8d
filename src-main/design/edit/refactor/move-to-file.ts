// Moves a block, with its comments, to another file of its module.
import path from 'node:path';
import { printNode, type NodeAddress } from '../../../../shared/address/node.ts';
import { configFilesAmong } from '../../../engine/config/module-files.ts';
import { declarationsOf, type Site } from '../declarations.ts';
import type { Draft } from '../draft.ts';
import { takesNewBlocks } from '../placement.ts';
import { refuse } from '../refuse.ts';
import { sourceOf } from '../text/code.ts';
import { appendVerbatim, blockRemovals, spanWithComments, withLineEnds } from '../text/file-edits.ts';

export function moveBlocks(draft: Draft, sites: readonly Site[], fileName: string): void {
  const lineEnd = draft.lineEndFor(draft.file(fileName));
  const ranges = sites.map((site) => ({ file: site.file.name, ...spanWithComments(site) }));
  const blocks = ranges.map((range) => withLineEnds(sourceOf(draft.file(range.file), range), lineEnd));
  draft.apply(blockRemovals(draft, ranges));
  appendVerbatim(draft, fileName, blocks.join(lineEnd + lineEnd));
}

/** A local value moves with the whole of its `locals` block. */
export function moveToFile(draft: Draft, node: NodeAddress, name: string): void {
  const [declaration] = declarationsOf(draft, node);
  const { folder } = draft.module(node.module).module;
  const fileName = path.posix.join(folder, name);
  const present = draft.files.list(folder) ?? [];
  const loaded = (names: readonly string[]) => configFilesAmong(names, draft.configuration.registry);
  const afterwards = loaded([...new Set([...present, name])]);
  const isRead =
    !/[/\\]/.test(name) && afterwards.includes(name) && loaded(present).every((other) => afterwards.includes(other));
  if (!isRead || !takesNewBlocks(draft.file(fileName))) {
    refuse(
      'Invalid file name',
      'Name a .tf or .tofu file in the same folder. It cannot be an override file, or hide or be hidden by another.',
    );
  }
  if (fileName === declaration.file.name) refuse('Nothing to move', `${printNode(node)} is already in ${name}.`);
  moveBlocks(draft, [declaration], fileName);
}
