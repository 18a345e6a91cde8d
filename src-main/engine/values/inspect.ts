// Reading inside values and rebuilding them.
import { contentsOf } from './contents.ts';
import { withMarks } from './marks.ts';
import type { Path } from './path.ts';
import type { Type } from './type.ts';
import { listValue, mapValue, nullValue, objectValue, setValue, tupleValue, type Value } from './value.ts';

const NO_ELEMENTS: readonly Value[] = [];
const NO_ENTRIES: ReadonlyMap<string, Value> = new Map();

export function isWhollyKnown(value: Value): boolean {
  return contentsOf(value).known;
}

/** As stored: without the marks of the collection. */
export function elementsOf(value: Value): readonly Value[] {
  return 'elements' in value ? value.elements : NO_ELEMENTS;
}

/** As stored: without the marks of the collection. */
export function entriesOf(value: Value): ReadonlyMap<string, Value> {
  return 'entries' in value ? value.entries : NO_ENTRIES;
}

/** An entry of a known object or map, with the marks of its container. */
export function attributeOf(value: Value, name: string): Value | undefined {
  const attribute = entriesOf(value).get(name);
  return attribute && withMarks(attribute, value.marks);
}

/** With the marks of its containers. Undefined when the path leads nowhere, or through a null or an unknown. */
export function valueAt(value: Value, path: Path): Value | undefined {
  let current = value;
  for (const step of path) {
    const child =
      step.kind === 'index'
        ? elementsOf(current)[step.index]
        : entriesOf(current).get(step.kind === 'key' ? step.key : step.name);
    if (child === undefined) return undefined;
    current = withMarks(child, current.marks);
  }
  return current;
}

/** The type that a collection of these values has: theirs, or `fallback` when none of them tells. */
export function elementTypeOf(values: Iterable<Value>, fallback: Type): Type {
  for (const value of values) if (value.type.kind !== 'dynamic') return value.type;
  return fallback;
}

/** The same collection with each child replaced; the very same value when no child changes. */
export function mapChildren(value: Value, replace: (child: Value, key: string | number) => Value): Value {
  let changed = false;
  const replaced = (child: Value, key: string | number): Value => {
    const result = replace(child, key);
    changed ||= result !== child;
    return result;
  };
  const typeFor = (children: Iterable<Value>): Type =>
    elementTypeOf(children, 'element' in value.type ? value.type.element : value.type);

  if ('elements' in value) {
    const elements = value.elements.map(replaced);
    if (!changed) return value;
    if (value.kind === 'tuple') return withMarks(tupleValue(elements), value.marks);
    return withMarks((value.kind === 'list' ? listValue : setValue)(typeFor(elements), elements), value.marks);
  }
  if (!('entries' in value)) return value;
  const entries = new Map<string, Value>();
  for (const [key, child] of value.entries) entries.set(key, replaced(child, key));
  if (!changed) return value;
  return withMarks(
    value.kind === 'map' ? mapValue(typeFor(entries.values()), entries) : objectValue(entries),
    value.marks,
  );
}

/** Visits children before their parent. Members of a set are given the path of the set. */
export function transformValue(value: Value, transform: (value: Value, path: Path) => Value, path: Path = []): Value {
  const rebuilt = mapChildren(value, (child, key) => {
    if (value.kind === 'set') return transformValue(child, transform, path);
    if (typeof key === 'number') return transformValue(child, transform, [...path, { kind: 'index', index: key }]);
    const step = value.kind === 'map' ? ({ kind: 'key', key } as const) : ({ kind: 'attribute', name: key } as const);
    return transformValue(child, transform, [...path, step]);
  });
  return transform(rebuilt, path);
}

export function unknownAsNull(value: Value): Value {
  if (value.kind === 'unknown') return withMarks(nullValue(value.type), value.marks);
  return isWhollyKnown(value) ? value : mapChildren(value, unknownAsNull);
}
