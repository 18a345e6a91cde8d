import { mapChildren } from '../values/inspect.ts';
import { listValue, mapValue, nullValue, objectValue, setValue, tupleValue, type Value } from '../values/value.ts';
import { impliedType, nestedBlockType } from './implied-type.ts';
import type { BlockSchema, NestedBlockSchema } from './schema.ts';
import { isCollection } from './walk-schema.ts';

/** The value of a nested block type that is not written at all. */
export function absentBlocks(nested: NestedBlockSchema): Value {
  const element = impliedType(nested.block);
  const varies = nestedBlockType(nested).kind === 'dynamic';
  switch (nested.nesting) {
    case 'single':
      return nullValue(element);
    case 'group':
      return emptyValue(nested.block);
    case 'list':
      return varies ? tupleValue([]) : listValue(element, []);
    case 'set':
      return setValue(element, []);
    case 'map':
      return varies ? objectValue([]) : mapValue(element, []);
  }
}

const emptyValues = new WeakMap<BlockSchema, Value>();

/** The value of a block with nothing in it. */
export function emptyValue(block: BlockSchema): Value {
  let value = emptyValues.get(block);
  if (!value) {
    value = objectValue([
      ...[...block.attributes].map(([name, { type }]) => [name, nullValue(type)] as const),
      ...[...block.blocks].map(([name, nested]) => [name, absentBlocks(nested)] as const),
    ]);
    emptyValues.set(block, value);
  }
  return value;
}

/** Old providers answer null for a list of no blocks, where a configuration has an empty list. */
export function withEmptyBlocks(block: BlockSchema, value: Value): Value {
  if (block.blocks.size === 0) return value;
  return mapChildren(value, (child, name) => {
    const nested = block.blocks.get(String(name));
    if (!nested) return child;
    if (child.kind === 'null') return nested.nesting === 'single' ? child : absentBlocks(nested);
    if (!isCollection(nested.nesting)) return withEmptyBlocks(nested.block, child);
    return mapChildren(child, (item) => withEmptyBlocks(nested.block, item));
  });
}
