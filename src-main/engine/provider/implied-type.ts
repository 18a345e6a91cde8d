import { DYNAMIC, listType, mapType, objectType, setType, type Type } from '../values/type.ts';
import type { BlockSchema, NestedBlockSchema, Nesting } from './schema.ts';

function holdsDynamic(type: Type): boolean {
  if (type.kind === 'object') return [...type.attributes.values()].some(holdsDynamic);
  if (type.kind === 'tuple') return type.elements.some(holdsDynamic);
  return 'element' in type ? holdsDynamic(type.element) : type.kind === 'dynamic';
}

export function nestedType(nesting: Nesting, element: Type): Type {
  if (nesting === 'list') return listType(element);
  if (nesting === 'set') return setType(element);
  return nesting === 'map' ? mapType(element) : element;
}

/** Blocks with dynamic attributes may differ in type, so a list of them is a tuple and a map of them an object. */
export function nestedBlockType({ nesting, block }: NestedBlockSchema): Type {
  const element = impliedType(block);
  const varies = (nesting === 'list' || nesting === 'map') && holdsDynamic(element);
  return varies ? DYNAMIC : nestedType(nesting, element);
}

const impliedTypes = new WeakMap<BlockSchema, Type>();

/** The object type of a block's value. */
export function impliedType(block: BlockSchema): Type {
  let type = impliedTypes.get(block);
  if (!type) {
    const attributes = [...block.attributes].map(([name, attribute]) => [name, attribute.type] as const);
    const blocks = [...block.blocks].map(([name, nested]) => [name, nestedBlockType(nested)] as const);
    type = objectType([...attributes, ...blocks]);
    impliedTypes.set(block, type);
  }
  return type;
}
