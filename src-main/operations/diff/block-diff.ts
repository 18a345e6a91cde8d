import type { DiffEntry, ValueDiff } from '../../../shared/diff.ts';
import type { BlockSchema, NestedBlockSchema } from '../../engine/provider/schema.ts';
import { elementsOf, entriesOf } from '../../engine/values/inspect.ts';
import type { Value } from '../../engine/values/value.ts';
import {
  collectionDiff,
  diffArgument,
  diffValues,
  elementSides,
  entrySides,
  flagForcing,
  isHidden,
  keysOf,
  showsForcing,
  unlessNull,
  type Sides,
} from './value-diff.ts';

function isOpaque(sides: Sides): boolean {
  return isHidden(sides) || sides.after?.kind === 'unknown';
}

function oneBlock(schema: BlockSchema, sides: Sides): ValueDiff {
  if (isOpaque(sides)) return diffValues(sides);
  return flagForcing(collectionDiff('object', sides, blockEntries(schema, sides)), sides.forcing);
}

function unlessEmpty(value: Value | undefined): Value | undefined {
  return value && (value.kind === 'unknown' || elementsOf(value).length + entriesOf(value).size > 0)
    ? value
    : undefined;
}

function blocksOfType(name: string, { nesting, block }: NestedBlockSchema, all: Sides): DiffEntry[] {
  const sides = { ...all, before: unlessEmpty(all.before), after: unlessEmpty(all.after) };
  if (!sides.before && !sides.after) return [];
  if (isHidden(all)) return [{ name, block: true, diff: diffValues({ ...sides, ...(isHidden(sides) ? {} : all) }) }];
  if (nesting === 'single' || nesting === 'group' || isOpaque(sides)) {
    return [{ name, block: true, diff: oneBlock(block, sides) }];
  }
  const entries: DiffEntry[] =
    nesting === 'map'
      ? keysOf(sides).map((label) => ({ name, block: true, label, diff: oneBlock(block, entrySides(sides, label)) }))
      : elementSides(sides).map((element) => ({ name, block: true, diff: oneBlock(block, element) }));
  if (sides.forcing.length === 0 || entries.some(({ diff }) => showsForcing(diff))) return entries;
  // The provider named the blocks as a whole, so each one that changes is a cause.
  return entries.map((entry) =>
    entry.diff.action === 'no-op' ? entry : { ...entry, diff: flagForcing(entry.diff, [[]]) },
  );
}

/** The arguments, then the nested blocks, each by name. */
export function blockEntries(schema: BlockSchema, whole: Sides): DiffEntry[] {
  const sides = { ...whole, before: unlessNull(whole.before), after: unlessNull(whole.after) };
  const names = keysOf(sides);
  const attributes = names.flatMap((name) => {
    const diff = schema.blocks.has(name) ? undefined : diffArgument(entrySides(sides, name));
    return diff ? [{ name, diff }] : [];
  });
  const blocks = names.flatMap((name) => {
    const nested = schema.blocks.get(name);
    return nested ? blocksOfType(name, nested, entrySides(sides, name)) : [];
  });
  return [...attributes, ...blocks];
}
