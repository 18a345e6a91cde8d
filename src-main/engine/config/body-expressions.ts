// Walks a body without its schema, so that references are found before any provider is installed.
import { blocksOfJsonAttribute } from '../../../shared/hcl/json-blocks.ts';
import { traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Block, Body, Expression, Traversal } from '../../../shared/hcl/tree.ts';
import { keywordOf } from './constants.ts';

export interface ArgumentTraversal {
  /** The nested blocks that hold it, then the argument's name. */
  readonly argument: readonly string[];
  readonly traversal: Traversal;
}

export function iteratorOf(dynamic: Block): string {
  const written = dynamic.body.attributes.find(({ name }) => name === 'iterator');
  return (written && keywordOf(written.expression)) ?? dynamic.labels[0]?.value ?? '';
}

/** In JSON, only a property named `dynamic` shows that there are blocks below. */
function holdsDynamic(expression: Expression): boolean {
  if (expression.kind === 'tuple') return expression.elements.some(holdsDynamic);
  if (expression.kind !== 'object') return false;
  return expression.items.some(
    ({ key, value }) => (key.kind === 'json-string' && key.text === 'dynamic') || holdsDynamic(value),
  );
}

function collect(body: Body, at: readonly string[], iterators: readonly string[], found: ArgumentTraversal[]): void {
  const blocks = [...body.blocks];
  for (const attribute of body.attributes) {
    const isDynamic = attribute.name === 'dynamic';
    if (attribute.json && (isDynamic || holdsDynamic(attribute.expression))) {
      const nested = blocksOfJsonAttribute(attribute, isDynamic ? 1 : 0);
      if (nested.diagnostics.length === 0) {
        blocks.push(...nested.blocks);
        continue;
      }
    }
    for (const traversal of traversalsIn(attribute.expression)) {
      if (!iterators.includes(traversal.root)) found.push({ argument: [...at, attribute.name], traversal });
    }
  }
  for (const block of blocks) {
    if (block.type === 'dynamic') collectDynamic(block, at, iterators, found);
    else collect(block.body, [...at, block.type], iterators, found);
  }
}

function collectDynamic(
  block: Block,
  at: readonly string[],
  iterators: readonly string[],
  found: ArgumentTraversal[],
): void {
  const inside = [...at, block.labels[0]?.value ?? block.type];
  const innerIterators = [...iterators, iteratorOf(block)];
  const contents = [...block.body.blocks];
  for (const attribute of block.body.attributes) {
    if (attribute.name === 'content' && attribute.json) {
      contents.push(...blocksOfJsonAttribute(attribute, 0).blocks);
    } else if (attribute.name !== 'iterator') {
      const alone = { attributes: [attribute], blocks: [], range: attribute.range };
      collect(alone, inside, attribute.name === 'for_each' ? iterators : innerIterators, found);
    }
  }
  for (const { body } of contents) collect(body, inside, innerIterators, found);
}

const cache = new WeakMap<Body, readonly ArgumentTraversal[]>();

/** Every reference in a body at any depth, without the iterators of `dynamic` blocks. */
export function traversalsInBody(body: Body): readonly ArgumentTraversal[] {
  const cached = cache.get(body);
  if (cached) return cached;
  const found: ArgumentTraversal[] = [];
  collect(body, [], [], found);
  cache.set(body, found);
  return found;
}
