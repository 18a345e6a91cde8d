import { isResource, printNode, type NodeAddress } from '../../../shared/address/node.ts';
import { quote } from '../../../shared/address/instance.ts';
import { writeArgument } from './arguments.ts';
import { sitesIn, type Site } from './declarations.ts';
import type { Draft } from './draft.ts';
import { refuseTaken, takenAddresses } from './names.ts';
import { fileFor, takesNewBlocks } from './placement.ts';
import { refuse } from './refuse.ts';
import { blockCode } from './text/code.ts';
import { appendBlock } from './text/file-edits.ts';

/** What a block needs in order to load at all. */
function startingItems({ kind, name }: NodeAddress): string[] {
  if (kind === 'variable') return ['type = string'];
  if (kind === 'output') return ['value = null'];
  return kind === 'module' ? [`source = ${quote(`./modules/${name}`)}`] : [];
}

/** Joins the first `locals` block of `file`, or starts one. */
export function addLocal(draft: Draft, node: NodeAddress, code: string, file = fileFor(draft, node)): void {
  const findBlock = (): Site | undefined =>
    sitesIn(draft, node.module).find(
      (site) => site.block.type === 'locals' && site.file.name === file && takesNewBlocks(site.file),
    );
  if (!findBlock()) return appendBlock(draft, file, blockCode('locals', [], [`${node.name} = ${code}`]));
  writeArgument(
    draft,
    () => findBlock() ?? refuse('No locals block', `${printNode(node)} has nowhere to go.`),
    node.name,
    code,
  );
}

/** Declares `node`. `items` are its arguments and nested blocks, as code. */
export function addNode(draft: Draft, node: NodeAddress, items: readonly string[] = startingItems(node)): void {
  refuseTaken(takenAddresses(draft, node.module), node);
  if (node.kind === 'local') return addLocal(draft, node, 'null');
  const { kind, type, name } = node;
  const alias = kind === 'provider' && type !== undefined ? [`alias = ${quote(name)}`] : [];
  const labels = isResource(node) ? [type ?? '', name] : [type ?? name];
  appendBlock(draft, fileFor(draft, node), blockCode(kind, labels, [...alias, ...items]));
}
