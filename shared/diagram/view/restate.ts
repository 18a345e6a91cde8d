// Most edits change only the words on a node. The view then keeps its structure, and its other nodes their identity.
import type { Diagram, DiagramNode } from '../model.ts';
import { captionOf } from './captions.ts';
import type { View, ViewNode } from './view.ts';

/** All of a block that `buildView` reads for anything but a caption. */
function structureOf({ range: _range, facts, literals: _literals, ...rest }: DiagramNode): string {
  return JSON.stringify([rest, rest.kind === 'module' && facts]);
}

/** From `view`, which shows `before`, the view of `after` with the same options; or nothing if it must be built anew. */
export function restateView(view: View, before: Diagram, after: Diagram): View | undefined {
  if (before.edges !== after.edges || before.nodes.length !== after.nodes.length) return undefined;
  const replacements = new Map<DiagramNode, DiagramNode>();
  for (const [index, old] of before.nodes.entries()) {
    const next = after.nodes[index];
    if (next === old) continue;
    if (!next || structureOf(old) !== structureOf(next)) return undefined;
    replacements.set(old, next);
  }
  if (replacements.size === 0) return view;

  const current = (block: DiagramNode): DiagramNode => replacements.get(block) ?? block;
  function restated(node: ViewNode): ViewNode {
    if (!replacements.has(node.block) && !node.inside.some((block) => replacements.has(block))) return node;
    const [block, inside] = [current(node.block), node.inside.map(current)];
    return node.instance ? { ...node, block } : { ...node, block, inside, ...captionOf(block, inside) };
  }
  return { ...view, nodes: view.nodes.map(restated) };
}
