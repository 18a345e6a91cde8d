// Whether a provider's plan respects the configuration. Faults name paths and never values, which may be secret.
import type { AttributeSchema, BlockSchema } from '../provider/schema.ts';
import { isCollection, nestedOf, type Nested } from '../provider/walk-schema.ts';
import { identical } from '../values/equality.ts';
import { elementsOf, entriesOf, isWhollyKnown } from '../values/inspect.ts';
import { printPath, type Path } from '../values/path.ts';
import { NULL, type Value } from '../values/value.ts';
import { childAt } from './proposed.ts';

interface Versions {
  readonly prior: Value;
  readonly config: Value;
  readonly planned: Value;
}

export function childPath(path: Path, parent: Value, key: string | number): Path {
  if (typeof key === 'number') return [...path, { kind: 'index', index: key }];
  return [...path, parent.kind === 'map' ? { kind: 'key', key } : { kind: 'attribute', name: key }];
}

export function fault(path: Path, problem: string): string[] {
  return [`${path.length > 0 ? printPath(path) : 'the object'} ${problem}`];
}

function descend({ prior, config, planned }: Versions, key: string | number): Versions {
  return {
    prior: childAt(prior, key) ?? NULL,
    config: childAt(config, key) ?? NULL,
    planned: childAt(planned, key) ?? NULL,
  };
}

function sizeOf(value: Value): number {
  return elementsOf(value).length + entriesOf(value).size;
}

function nestedFaults({ nesting, block }: Nested, versions: Versions, path: Path): string[] {
  const { config, planned } = versions;
  if (identical(planned, config)) return [];
  if (config.kind === 'unknown')
    return planned.kind === 'unknown' ? [] : fault(path, 'is known, though its configuration is not');
  if (planned.kind === 'unknown') return fault(path, 'is unknown as a whole, though it is configured');
  if (!isCollection(nesting)) return objectFaults(block, versions, path);
  if (nesting === 'set' && !(isWhollyKnown(config) && isWhollyKnown(planned))) return [];
  if (sizeOf(planned) !== sizeOf(config))
    return fault(path, `has ${sizeOf(planned)} items, and the configuration ${sizeOf(config)}`);
  // Members of a set cannot be paired once the provider has filled them in.
  if (nesting === 'set') return [];
  const keys = [...elementsOf(planned).keys(), ...entriesOf(planned).keys()];
  return keys.flatMap((key) => objectFaults(block, descend(versions, key), childPath(path, planned, key)));
}

/** A provider may merge or split the members of a set of blocks. */
function blockFaults(nested: Nested, versions: Versions, path: Path): string[] {
  const areSets = versions.config.kind === 'set' && versions.planned.kind === 'set';
  return areSets ? [] : nestedFaults(nested, versions, path);
}

function attributeFaults(attribute: AttributeSchema, versions: Versions, path: Path): string[] {
  const { prior, config, planned } = versions;
  if (attribute.writeOnly) return [];
  if (config.kind === 'null') {
    return attribute.computed || planned.kind === 'null'
      ? []
      : fault(path, 'has a value, though it is neither configured nor computed');
  }
  if (attribute.computed && !attribute.optional) return [];
  // Keeping the prior value is how a provider says that the two mean the same.
  if (identical(planned, config) || (prior.kind !== 'null' && identical(planned, prior))) return [];
  const nested = nestedOf(attribute);
  if (nested) return nestedFaults(nested, versions, path);
  return config.kind === 'unknown' && planned.kind === 'unknown'
    ? []
    : fault(path, 'matches neither the configuration nor the prior state');
}

function objectFaults(block: BlockSchema, versions: Versions, path: Path): string[] {
  const { config, planned } = versions;
  if ((planned.kind === 'null') !== (config.kind === 'null')) {
    return fault(
      path,
      planned.kind === 'null' ? 'is absent, though it is configured' : 'is present, though it is not configured',
    );
  }
  if (planned.kind === 'null') return [];
  if (planned.kind === 'unknown') return config.kind === 'unknown' ? [] : fault(path, 'is unknown as a whole');
  const at = (name: string): Path => [...path, { kind: 'attribute', name }];
  return [
    ...[...block.attributes].flatMap(([name, attribute]) =>
      attributeFaults(attribute, descend(versions, name), at(name)),
    ),
    ...[...block.blocks].flatMap(([name, nested]) => blockFaults(nested, descend(versions, name), at(name))),
  ];
}

/** All three values are unmarked. */
export function planFaults(block: BlockSchema, versions: Versions): string[] {
  return objectFaults(block, versions, []);
}
