import { inModule, printModulePath } from '../../../shared/address/instance.ts';
import type { GraphNode } from '../../engine/graph/node.ts';

/** The address of the diagram's node for a node of the reference graph, if it has one. */
export function addressOf(node: GraphNode): string | undefined {
  if (node.kind === 'check') return undefined;
  if (node.kind === 'call-end') return printModulePath([...node.module.path, node.call.name]);
  if (node.kind !== 'provider') return node.id;
  if (!node.config) return undefined;
  const { localName, alias } = node.config;
  return inModule(printModulePath(node.module.path), `provider.${localName}${alias === undefined ? '' : `.${alias}`}`);
}
