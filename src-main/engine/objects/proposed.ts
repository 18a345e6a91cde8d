// The state that the engine proposes to a provider: the configuration, with what the provider computed before.
import { emptyValue } from '../provider/empty-value.ts';
import { impliedType } from '../provider/implied-type.ts';
import type { AttributeSchema, BlockSchema } from '../provider/schema.ts';
import { isCollection, nestedNamed, nestedOf, type Nested } from '../provider/walk-schema.ts';
import { identical } from '../values/equality.ts';
import { elementsOf, entriesOf, mapChildren } from '../values/inspect.ts';
import { nullValue, unknownValue, type Value } from '../values/value.ts';

function isPresent(value: Value): boolean {
  return value.kind !== 'null' && value.kind !== 'unknown';
}

export function childAt(collection: Value, key: string | number): Value | undefined {
  return typeof key === 'number' ? elementsOf(collection)[key] : entriesOf(collection).get(key);
}

export function objectsIn({ nesting }: Nested, value: Value): readonly Value[] {
  return isCollection(nesting) ? [...elementsOf(value), ...entriesOf(value).values()] : [value];
}

/** Whether it holds something that only a configuration can have put there. */
function wasConfigured(nested: Nested, value: Value): boolean {
  return objectsIn(nested, value).some((object) =>
    [...entriesOf(object)].some(([name, child]) => {
      const attribute = nested.block.attributes.get(name);
      if (!attribute || child.kind === 'null') return false;
      const inner = nestedOf(attribute);
      return !attribute.computed || (inner !== undefined && wasConfigured(inner, child));
    }),
  );
}

/** Whether `prior` differs from `config` only where the provider fills things in. That is how set members are paired. */
function stemsFrom(block: BlockSchema, prior: Value, config: Value): boolean {
  return [...entriesOf(prior)].every(([name, before]) => {
    const written = entriesOf(config).get(name);
    if (!written) return false;
    if (identical(before, written)) return true;
    if (written.type.kind === 'set') return false;
    const nested = nestedNamed(block, name);
    if (!nested) return block.attributes.get(name)?.computed === true && written.kind === 'null';
    if (!isCollection(nested.nesting)) return stemsFrom(nested.block, before, written);
    return [...elementsOf(before).entries(), ...entriesOf(before)].every(([key, item]) => {
      const counterpart = childAt(written, key);
      return counterpart !== undefined && stemsFrom(nested.block, item, counterpart);
    });
  });
}

function proposeNested({ nesting, block }: Nested, prior: Value, config: Value): Value {
  if (!isPresent(config)) return config;
  if (!isCollection(nesting)) return proposeObject(block, prior, config);
  if (prior.kind === 'unknown')
    return mapChildren(config, (item) => proposeObject(block, unknownValue(item.type), item));
  if (nesting !== 'set') {
    return mapChildren(config, (item, key) => {
      const before = childAt(prior, key);
      return before ? proposeObject(block, before, item) : item;
    });
  }
  const unpaired = new Set(elementsOf(prior));
  return mapChildren(config, (item) => {
    for (const before of unpaired) {
      if (!stemsFrom(block, before, item)) continue;
      unpaired.delete(before);
      return proposeObject(block, before, item);
    }
    return item;
  });
}

function proposeAttribute(attribute: AttributeSchema, prior: Value, config: Value): Value {
  const nested = nestedOf(attribute);
  if (!attribute.computed || config.kind !== 'null') return nested ? proposeNested(nested, prior, config) : config;
  const wasRemoved = attribute.optional && nested !== undefined && wasConfigured(nested, prior);
  return wasRemoved ? config : prior;
}

function proposeObject(block: BlockSchema, prior: Value, config: Value): Value {
  if (!isPresent(config)) return prior;
  return mapChildren(config, (written, key) => {
    const name = String(key);
    const attribute = block.attributes.get(name);
    const type = attribute?.type ?? written.type;
    const before = entriesOf(prior).get(name) ?? (prior.kind === 'unknown' ? unknownValue(type) : nullValue(type));
    if (attribute) return proposeAttribute(attribute, before, written);
    const nested = block.blocks.get(name);
    return nested ? proposeNested(nested, before, written) : written;
  });
}

/** Both values are unmarked. */
export function proposedState(block: BlockSchema, prior: Value, config: Value): Value {
  return proposeObject(block, prior.kind === 'null' ? emptyValue(block) : prior, config);
}

/** What is known of a data source that has not been read: its arguments, and unknowns for all that is computed. */
export function unreadObject(block: BlockSchema, config: Value): Value {
  return proposeObject(block, unknownValue(impliedType(block)), config);
}
