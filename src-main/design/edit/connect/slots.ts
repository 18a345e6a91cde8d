// The arguments of a node that a reference could go into.
import type { NodeAddress } from '../../../../shared/address/node.ts';
import type { BlockPath } from '../../../../shared/api/edit.ts';
import type { Attribute, Block } from '../../../../shared/hcl/tree.ts';
import type { AttributeSchema, BlockSchema } from '../../../engine/provider/schema.ts';
import { blocksOfType } from '../arguments.ts';
import { attributeNamed } from '../declarations.ts';
import { allowsAnother, writableIn } from '../schemas.ts';

/** Some schemas nest thousands of blocks; references are near the top. */
const MAX_DEPTH = 4;

export interface Slot {
  /** Its last steps may name blocks that are still to be written. */
  readonly path: BlockPath;
  readonly name: string;
  readonly schema: AttributeSchema;
  readonly current?: Attribute;
  /** How many optional blocks would have to be written for it. */
  readonly newBlocks: number;
}

export type NamedSlot = Pick<Slot, 'path' | 'name'>;

export function takesList({ schema: { type } }: Pick<Slot, 'schema'>): boolean {
  return type.kind === 'list' || type.kind === 'set';
}

export function isFree(slot: Slot): boolean {
  return !slot.current || slot.current.expression.kind === 'null' || takesList(slot);
}

export function wayTo({ path, name }: NamedSlot): string {
  return [...path.map(({ type }) => type), name].join('.');
}

/** One for each argument: in the first written block where it is free, or else in a new block. */
export function slotsOf(
  node: NodeAddress,
  schema: BlockSchema,
  block: Block | undefined,
  path: BlockPath = [],
  newBlocks = 0,
): Slot[] {
  const { attributes, blocks } = writableIn(schema, node, block);
  const slots = new Map<string, Slot>();
  for (const [name, attribute] of attributes) {
    const current = block && attributeNamed(block, node.kind === 'local' ? node.name : name);
    slots.set(name, { path, name, schema: attribute, current, newBlocks });
  }
  for (const [type, nested] of path.length < MAX_DEPTH ? blocks : []) {
    if (type === 'timeouts' || nested.nesting === 'map' || nested.block.deprecated) continue;
    const written = block ? blocksOfType(block, type) : [];
    const candidates = allowsAnother(nested, written.length) ? [...written, undefined] : written;
    for (const [index, candidate] of candidates.entries()) {
      const added = candidate || index < nested.minItems ? 0 : 1;
      for (const slot of slotsOf(node, nested.block, candidate, [...path, { type, index }], newBlocks + added)) {
        const earlier = slots.get(wayTo(slot));
        if (!earlier || (!isFree(earlier) && isFree(slot))) slots.set(wayTo(slot), slot);
      }
    }
  }
  return [...slots.values()];
}
