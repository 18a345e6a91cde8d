// A traversal ends at a splat or a computed index, but people want to know the `id` in `aws_subnet.a[count.index].id`.
import { childrenOf } from '../../../shared/hcl/traversals.ts';
import type { Body, Expression, SourceFile } from '../../../shared/hcl/tree.ts';
import type { Configuration } from '../../engine/config/model.ts';
import type { Edge } from '../../engine/graph/node.ts';

/** By the offset at which the indexed expression ends. */
type NamesAfterIndex = Map<number, string>;

function firstName(each: Expression): string | undefined {
  if (!('source' in each)) return undefined;
  return each.kind === 'attribute' && each.source.kind === 'splat-element' ? each.name : firstName(each.source);
}

function collect(body: Body, names: NamesAfterIndex): NamesAfterIndex {
  const waiting = body.attributes.map(({ expression }) => expression);
  for (let expression = waiting.pop(); expression; expression = waiting.pop()) {
    if (expression.kind === 'attribute' && expression.source.kind === 'index') {
      names.set(expression.source.source.range.end, expression.name);
    } else if (expression.kind === 'splat') {
      const name = firstName(expression.each);
      if (name !== undefined) names.set(expression.source.range.end, name);
    }
    for (const child of childrenOf(expression)) waiting.push(child);
  }
  for (const block of body.blocks) collect(block.body, names);
  return names;
}

const byFile = new WeakMap<SourceFile, NamesAfterIndex>();

/** The name that is read from each instance of a repeated resource or module. */
export function nameAfterIndex({ traversal }: Edge, { files }: Configuration): string | undefined {
  const file = traversal && files.get(traversal.range.file);
  if (!file) return undefined;
  const names = byFile.get(file) ?? collect(file.body, new Map());
  byFile.set(file, names);
  return names.get(traversal.range.end);
}

/** The names and text keys that a reference has after the address. */
export function namesRead({ attribute = [] }: Edge): string[] {
  const names = attribute.map((step) => (step.kind === 'attribute' ? step.name : step.key));
  const end = names.findIndex((name) => typeof name === 'number');
  return names.slice(0, end < 0 ? undefined : end).map(String);
}
