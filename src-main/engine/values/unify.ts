// Which types convert to which, and what several types have in common. Each question needs the other.
import { didYouMean } from '../../../shared/suggest.ts';
import type { Path, PathStep } from './path.ts';
import { describeType, isPrimitive, sameType } from './type-relations.ts';
import { DYNAMIC, listType, mapType, objectType, tupleType, type Type, type TypeOf } from './type.ts';

export interface Mismatch {
  readonly problem: string;
  readonly path: Path;
}

function mismatch(problem: string): Mismatch {
  return { problem, path: [] };
}

export function within(step: PathStep, inner: Mismatch): Mismatch {
  return { problem: inner.problem, path: [step, ...inner.path] };
}

/** The types of the parts of a tuple or an object, or the one element type of a collection. */
export function partTypes(type: Type): readonly Type[] {
  if (type.kind === 'tuple') return type.elements;
  if (type.kind === 'object') return [...type.attributes.values()];
  return 'element' in type ? [type.element] : [];
}

function isSequence(type: Type): boolean {
  return type.kind === 'list' || type.kind === 'set' || type.kind === 'tuple';
}

function isMapping(type: Type): boolean {
  return type.kind === 'map' || type.kind === 'object';
}

/** What the parts of a tuple or an object become in a collection of `wanted`: for `any`, their common type. */
export function elementTypeFor(from: Type, wanted: Type): Type | undefined {
  const parts = partTypes(from);
  if (wanted.kind !== 'dynamic' || 'element' in from || parts.length === 0) return wanted;
  const common = unify(parts);
  const hidesDifferences = common?.kind === 'dynamic' && parts.some((part) => part.kind !== 'dynamic');
  return hidesDifferences && from.kind === 'tuple' ? undefined : common;
}

function collectionMismatch(from: Type, wanted: Type): Mismatch | undefined {
  if ('element' in from) {
    const inner = findMismatch(from.element, wanted);
    return inner && mismatch(`the elements have the wrong type: ${inner.problem}`);
  }
  const element = elementTypeFor(from, wanted);
  if (element === undefined) return mismatch('all elements must have the same type');
  const parts = from.kind === 'object' ? from.attributes : partTypes(from).entries();
  for (const [key, part] of parts) {
    const inner = findMismatch(part, element);
    if (inner) return within(typeof key === 'number' ? { kind: 'index', index: key } : { kind: 'key', key }, inner);
  }
  return undefined;
}

export function missingAttribute(name: string, given: Iterable<string>, to: TypeOf<'object'>): Mismatch {
  const strangers = [...given].filter((other) => !to.attributes.has(other));
  const misspelt = strangers.find((other) => didYouMean(other, [name]) !== '');
  return mismatch(`attribute "${name}" is required${misspelt === undefined ? '' : ` (is "${misspelt}" misspelt?)`}`);
}

function objectMismatch(from: Type, to: TypeOf<'object'>): Mismatch | undefined {
  for (const [name, wanted] of to.attributes) {
    const isOptional = to.optional?.has(name) === true;
    // Whether a map has an optional key shows only in its value.
    if (from.kind === 'map' && isOptional) continue;
    const given = from.kind === 'object' ? from.attributes.get(name) : partTypes(from)[0];
    if (given === undefined) {
      if (isOptional) continue;
      return missingAttribute(name, from.kind === 'object' ? from.attributes.keys() : [], to);
    }
    const inner = findMismatch(given, wanted);
    if (inner) return within({ kind: 'attribute', name }, inner);
  }
  return undefined;
}

function tupleMismatch(from: TypeOf<'tuple'>, to: TypeOf<'tuple'>): Mismatch | undefined {
  if (from.elements.length !== to.elements.length) {
    return mismatch(`a tuple of ${to.elements.length} elements is required, but this has ${from.elements.length}`);
  }
  for (const [index, element] of from.elements.entries()) {
    const inner = findMismatch(element, to.elements[index] ?? DYNAMIC);
    if (inner) return within({ kind: 'index', index }, inner);
  }
  return undefined;
}

/** Why no value of one type converts to the other. Without a mismatch, a particular value may still fail. */
export function findMismatch(from: Type, to: Type): Mismatch | undefined {
  if (from === to || from.kind === 'dynamic' || to.kind === 'dynamic') return undefined;
  if (isPrimitive(from) && isPrimitive(to)) {
    if (from.kind === to.kind || from.kind === 'string' || to.kind === 'string') return undefined;
  }
  if ((to.kind === 'list' || to.kind === 'set') && isSequence(from)) return collectionMismatch(from, to.element);
  if (to.kind === 'map' && isMapping(from)) return collectionMismatch(from, to.element);
  if (to.kind === 'object' && isMapping(from)) return objectMismatch(from, to);
  if (to.kind === 'tuple' && from.kind === 'tuple') return tupleMismatch(from, to);
  return mismatch(`${describeType(to)} is required, but this is ${describeType(from)}`);
}

/** Among kinds that convert to each other, the lower rank is the better common type. */
const RANKS: Record<Type['kind'], { readonly family: string; readonly rank: number }> = {
  string: { family: 'primitive', rank: 0 },
  number: { family: 'primitive', rank: 1 },
  bool: { family: 'primitive', rank: 1 },
  list: { family: 'sequence', rank: 0 },
  tuple: { family: 'sequence', rank: 1 },
  set: { family: 'sequence', rank: 2 },
  map: { family: 'mapping', rank: 0 },
  object: { family: 'mapping', rank: 1 },
  dynamic: { family: 'none', rank: 0 },
};

/** For each position or name, the types that stand there; undefined unless all have the same positions or names. */
function columnsOf(types: readonly Type[]): Type[][] | undefined {
  const [first = DYNAMIC] = types;
  const columns = partTypes(first).map((): Type[] => []);
  for (const type of types) {
    const parts =
      first.kind === 'object' && type.kind === 'object' && first.attributes.size === type.attributes.size
        ? [...first.attributes.keys()].flatMap((name) => type.attributes.get(name) ?? [])
        : partTypes(type);
    if (parts.length !== columns.length) return undefined;
    for (const [index, part] of parts.entries()) columns[index]?.push(part);
  }
  return columns;
}

function isPreferred(left: Type, right: Type): boolean {
  if (left.kind === 'dynamic' || right.kind === 'dynamic') return left.kind !== 'dynamic';
  const [first, second] = [RANKS[left.kind], RANKS[right.kind]];
  if (left.kind !== right.kind) return first.family === second.family && first.rank < second.rank;
  const pairs = columnsOf([left, right]) ?? [];
  const winsSomewhere = pairs.some(([own = DYNAMIC, other = DYNAMIC]) => isPreferred(own, other));
  return winsSomewhere && !pairs.some(([own = DYNAMIC, other = DYNAMIC]) => isPreferred(other, own));
}

function ifAllConvert(types: readonly Type[], target: Type | undefined): Type | undefined {
  return target && types.every((type) => findMismatch(type, target) === undefined) ? target : undefined;
}

/** The most preferred of the types themselves to which all the others convert. */
function bestAmong(types: readonly Type[]): Type | undefined {
  let waiting: Type[] = [];
  for (const type of types) if (!waiting.some((seen) => sameType(seen, type))) waiting.push(type);
  const distinct = waiting;
  while (waiting.length > 0) {
    const rivals = waiting;
    const unbeaten = rivals.filter((type) => !rivals.some((rival) => isPreferred(rival, type)));
    const best = unbeaten.find((candidate) => ifAllConvert(distinct, candidate));
    if (best || unbeaten.length === 0) return best;
    waiting = rivals.filter((type) => !unbeaten.includes(type));
  }
  return undefined;
}

/** One list for tuples, or one map for objects. */
function collectionOfParts(types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(partTypes));
  return ifAllConvert(types, element && (types[0]?.kind === 'tuple' ? listType(element) : mapType(element)));
}

function unifyOneKind(first: Type, types: readonly Type[]): Type | undefined {
  const columns = columnsOf(types);
  if (columns === undefined) return collectionOfParts(types);
  const parts = columns.flatMap((column) => unify(column) ?? []);
  if (parts.length < columns.length) return undefined;
  if ('element' in first) return ifAllConvert(types, { kind: first.kind, element: parts[0] ?? DYNAMIC });
  const structure =
    first.kind === 'object'
      ? objectType([...first.attributes.keys()].map((name, index) => [name, parts[index] ?? DYNAMIC]))
      : tupleType(parts);
  return ifAllConvert(types, structure) ?? collectionOfParts(types);
}

/** Lists with tuples, or maps with objects: the structures are read as collections first. */
function unifyAsCollections(types: readonly Type[]): Type | undefined {
  const collection = collectionOfParts(types.filter((type) => !('element' in type)));
  return collection && unify(types.map((type) => ('element' in type ? type : collection)));
}

/** The type to which all of these convert, as for the two results of a conditional. */
export function unify(types: readonly Type[]): Type | undefined {
  const [first] = types;
  if (first === undefined || types.every((type) => sameType(type, first))) return first;
  const kinds = new Set(types.map((type) => type.kind));
  const hasUntyped = kinds.delete('dynamic');
  if (kinds.size === 1 && !types.some(isPrimitive)) return hasUntyped ? DYNAMIC : unifyOneKind(first, types);
  if (kinds.has('object') && kinds.has('tuple')) return undefined;
  const mixesForms = (kinds.has('list') && kinds.has('tuple')) || (kinds.has('map') && kinds.has('object'));
  return (mixesForms && kinds.size === 2 && !hasUntyped ? unifyAsCollections(types) : undefined) ?? bestAmong(types);
}
