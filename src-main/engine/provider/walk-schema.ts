// Nested blocks and nested attributes differ in syntax only, so values are walked the same way for both.
import { entriesOf, mapChildren } from '../values/inspect.ts';
import { SENSITIVE, withMarks } from '../values/marks.ts';
import type { Path } from '../values/path.ts';
import { nullValue, type Value } from '../values/value.ts';
import { blockSchema, type AttributeSchema, type BlockSchema, type Nesting } from './schema.ts';

export interface Nested {
  readonly nesting: Nesting;
  readonly block: BlockSchema;
}

const nestedAttributes = new WeakMap<AttributeSchema, Nested>();

export function nestedOf(attribute: AttributeSchema): Nested | undefined {
  if (!attribute.nested) return undefined;
  const { nesting, attributes } = attribute.nested;
  const nested = nestedAttributes.get(attribute) ?? { nesting, block: { ...blockSchema({}), attributes } };
  nestedAttributes.set(attribute, nested);
  return nested;
}

export function nestedNamed(block: BlockSchema, name: string): Nested | undefined {
  const attribute = block.attributes.get(name);
  return attribute ? nestedOf(attribute) : block.blocks.get(name);
}

export function isCollection(nesting: Nesting): boolean {
  return nesting !== 'single' && nesting !== 'group';
}

/** The attributes that a path passes through, outermost first. */
export function attributesAlong(root: BlockSchema, path: Path): readonly AttributeSchema[] {
  const found: AttributeSchema[] = [];
  let block: BlockSchema | undefined = root;
  let skipsKey = false;
  for (const step of path) {
    if (skipsKey) {
      skipsKey = false;
      continue;
    }
    if (!block || step.kind !== 'attribute') break;
    const attribute = block.attributes.get(step.name);
    if (attribute) found.push(attribute);
    const nested = nestedNamed(block, step.name);
    block = nested?.block;
    skipsKey = nested !== undefined && isCollection(nested.nesting);
  }
  return found;
}

/** Builds a function that replaces the value of every attribute, at any depth, that `matches`. */
export function attributeMapper(
  matches: (attribute: AttributeSchema) => boolean,
  replace: (value: Value) => Value,
): (block: BlockSchema, value: Value) => Value {
  const affected = new WeakMap<BlockSchema, boolean>();
  const isAffected = (block: BlockSchema): boolean => {
    let answer = affected.get(block);
    if (answer === undefined) {
      const attributes = [...block.attributes.values()];
      const nested = [...attributes.flatMap((attribute) => nestedOf(attribute) ?? []), ...block.blocks.values()];
      answer = attributes.some(matches) || nested.some((inner) => isAffected(inner.block));
      affected.set(block, answer);
    }
    return answer;
  };
  const map = (block: BlockSchema, value: Value): Value => {
    if (entriesOf(value).size === 0 || !isAffected(block)) return value;
    return mapChildren(value, (child, name) => {
      const attribute = block.attributes.get(String(name));
      if (attribute && matches(attribute)) return replace(child);
      const nested = nestedNamed(block, String(name));
      if (!nested) return child;
      return isCollection(nested.nesting)
        ? mapChildren(child, (item) => map(nested.block, item))
        : map(nested.block, child);
    });
  };
  return map;
}

export const markSensitive = attributeMapper(
  (attribute) => attribute.sensitive,
  (value) => withMarks(value, SENSITIVE),
);

export const withoutWriteOnly = attributeMapper(
  (attribute) => attribute.writeOnly,
  (value) => (value.kind === 'null' ? value : nullValue(value.type)),
);
