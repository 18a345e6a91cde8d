import { DYNAMIC, objectType, tupleType, type Type } from './type.ts';

/** Whether both have one shape, with `related` holding between their parts. */
function sameShape(left: Type, right: Type, related: (left: Type, right: Type) => boolean): boolean {
  if (left.kind !== right.kind) return false;
  if ('element' in left && 'element' in right) return related(left.element, right.element);
  if (left.kind === 'tuple' && right.kind === 'tuple') {
    if (left.elements.length !== right.elements.length) return false;
    return left.elements.every((element, index) => related(element, right.elements[index] ?? DYNAMIC));
  }
  if (left.kind === 'object' && right.kind === 'object') {
    if (left.attributes.size !== right.attributes.size) return false;
    for (const [name, attribute] of left.attributes) {
      const other = right.attributes.get(name);
      if (other === undefined || !related(attribute, other)) return false;
    }
  }
  return true;
}

export function sameType(left: Type, right: Type): boolean {
  if (left === right) return true;
  if (left.kind === 'object' && right.kind === 'object' && (left.optional || right.optional)) {
    if (left.optional?.size !== right.optional?.size) return false;
    if (![...(left.optional ?? [])].every((name) => right.optional?.has(name))) return false;
  }
  return sameShape(left, right, sameType);
}

/** The same type, except wherever the constraint is dynamic. */
export function conformsTo(type: Type, constraint: Type): boolean {
  return type === constraint || constraint.kind === 'dynamic' || sameShape(type, constraint, conformsTo);
}

/** Provider schemas are large and are asked about for every value that is converted to them. */
function rememberedTest(holdsHere: (type: Type) => boolean): (type: Type) => boolean {
  const answers = new WeakMap<Type, boolean>();
  return function holdsAnywhere(type: Type): boolean {
    if (holdsHere(type)) return true;
    if ('element' in type) return holdsAnywhere(type.element);
    if (type.kind !== 'tuple' && type.kind !== 'object') return false;
    let answer = answers.get(type);
    if (answer === undefined) {
      answer = (type.kind === 'tuple' ? type.elements : [...type.attributes.values()]).some(holdsAnywhere);
      answers.set(type, answer);
    }
    return answer;
  };
}

export const hasDynamic = rememberedTest((type) => type.kind === 'dynamic');
export const hasOptional = rememberedTest((type) => type.kind === 'object' && type.optional !== undefined);

const exactTypes = new WeakMap<Type, Type>();

/** The type of the values that a constraint yields: attributes are optional only while converting. */
export function withoutOptional(type: Type): Type {
  if (!hasOptional(type)) return type;
  if ('element' in type) return { kind: type.kind, element: withoutOptional(type.element) };
  if (type.kind === 'tuple') return tupleType(type.elements.map(withoutOptional));
  if (type.kind !== 'object') return type;
  let exact = exactTypes.get(type);
  if (exact === undefined) {
    exact = objectType([...type.attributes].map(([name, attribute]) => [name, withoutOptional(attribute)]));
    exactTypes.set(type, exact);
  }
  return exact;
}

export function isPrimitive(type: Type): boolean {
  return type.kind === 'string' || type.kind === 'number' || type.kind === 'bool';
}

/** For messages: `list of string`, `object`. */
export function describeType(type: Type): string {
  if ('element' in type) return `${type.kind} of ${describeType(type.element)}`;
  return type.kind === 'dynamic' ? 'any type' : type.kind;
}
