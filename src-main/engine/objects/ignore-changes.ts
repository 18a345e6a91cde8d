import type { Traversal } from '../../../shared/hcl/tree.ts';
import type { Lifecycle } from '../config/model.ts';
import type { BlockSchema } from '../provider/schema.ts';
import { attributeMapper } from '../provider/walk-schema.ts';
import { convert } from '../values/convert.ts';
import { elementsOf, elementTypeOf, entriesOf, mapChildren } from '../values/inspect.ts';
import { withMarks } from '../values/marks.ts';
import type { Path, PathStep } from '../values/path.ts';
import { sameType } from '../values/type-relations.ts';
import { mapValue, nullValue, type Value } from '../values/value.ts';

export function pathOfSteps(steps: Traversal['steps']): Path {
  return steps.map((step): PathStep => {
    if (step.kind === 'attribute') return { kind: 'attribute', name: step.name };
    return typeof step.key === 'number' ? { kind: 'index', index: step.key } : { kind: 'key', key: step.key };
  });
}

/** Strict, as in OpenTofu: a dot leads only into an object, and a quoted key only into a map. */
export function stepInto(value: Value, step: PathStep): Value | undefined {
  if (step.kind === 'index') return value.kind === 'set' ? undefined : elementsOf(value)[step.index];
  if (step.kind === 'attribute') return value.kind === 'object' ? value.entries.get(step.name) : undefined;
  return value.kind === 'map' ? value.entries.get(step.key) : undefined;
}

/** A list or map has one type of element, also when a dynamic argument has changed its type since. */
function fitted(kept: Value, { type }: Value): Value | undefined {
  if (!('element' in type) || sameType(kept.type, type.element)) return kept;
  const converted = convert(kept, type.element);
  return 'value' in converted ? converted.value : undefined;
}

function keepEntry(prior: Value, config: Value, key: string): Value {
  if (config.type.kind !== 'map') return prior;
  if (config.kind === 'unknown') return config;
  const entries = new Map(entriesOf(config));
  const before = entriesOf(prior).get(key);
  const kept = before && fitted(before, config);
  if (kept) entries.set(key, kept);
  if (!before) entries.delete(key);
  return entries.size === 0 && config.kind === 'null'
    ? config
    : withMarks(mapValue(elementTypeOf(entries.values(), config.type.element), entries), config.marks);
}

function keepAt(prior: Value, config: Value, [step, ...rest]: Path): Value {
  if (!step) return prior;
  if (step.kind === 'key' && rest.length === 0) return keepEntry(prior, config, step.key);
  const before = stepInto(prior, step);
  if (!before || !stepInto(config, step)) return config;
  const wanted = step.kind === 'index' ? step.index : step.kind === 'key' ? step.key : step.name;
  return mapChildren(config, (child, key) =>
    key === wanted ? (fitted(keepAt(before, child, rest), config) ?? child) : child,
  );
}

const withoutComputedOnly = attributeMapper(
  ({ computed, optional }) => computed && !optional,
  (value) => nullValue(value.type),
);

/** Puts the prior values back where changes are ignored. Pass `block` for a configuration, and none for a plan. */
export function withIgnoredChanges(
  ignored: Lifecycle['ignoreChanges'],
  prior: Value,
  value: Value,
  block?: BlockSchema,
): Value {
  if (prior.kind === 'null') return value;
  if (ignored === 'all') return block ? withoutComputedOnly(block, prior) : prior;
  const paths = ignored.map(({ root, steps }): Path => [{ kind: 'attribute', name: root }, ...pathOfSteps(steps)]);
  return paths.reduce((result, path) => keepAt(prior, result, path), value);
}
