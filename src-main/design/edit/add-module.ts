import path from 'node:path';
import { quote } from '../../../shared/address/instance.ts';
import type { NodeAddress } from '../../../shared/address/node.ts';
import { isLocalSource } from '../../engine/config/source.ts';
import { addNode } from './add-node.ts';
import type { Draft } from './draft.ts';

/** Calls a module. A local folder without configuration gets an empty `main.tf`, so that it can be drawn in. */
export function addModule(draft: Draft, node: NodeAddress, source = `./modules/${node.name}`, version?: string): void {
  addNode(draft, node, [
    `source = ${quote(source)}`,
    ...(version === undefined ? [] : [`version = ${quote(version)}`]),
  ]);
  if (!isLocalSource(source)) return;
  const folder = path.posix.join(draft.module(node.module).module.folder, source);
  if (draft.filesIn(folder).length === 0)
    draft.apply([{ file: path.posix.join(folder, 'main.tf'), start: 0, end: 0, text: '' }]);
}
