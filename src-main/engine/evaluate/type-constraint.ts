// The `type` of a variable: reading it, and fitting a value to it.
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import { asNative, asTraversal } from '../../../shared/hcl/traversals.ts';
import type { Expression, ExpressionOf } from '../../../shared/hcl/tree.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import { convert, describeMismatch, type Conversion } from '../values/convert.ts';
import { normalizeText } from '../values/text.ts';
import { BOOL, DYNAMIC, NUMBER, STRING, objectType, tupleType, type Type } from '../values/type.ts';
import type { Value } from '../values/value.ts';
import { evaluate } from './expression.ts';
import { applyDefaults, type Defaults } from './type-defaults.ts';

export interface TypeConstraint {
  readonly type: Type;
  /** Present if an `optional` attribute at any depth has a default. */
  readonly defaults?: Defaults;
}

export const ANY: TypeConstraint = { type: DYNAMIC };

const KEYWORDS = new Map([
  ['string', STRING],
  ['number', NUMBER],
  ['bool', BOOL],
  ['any', DYNAMIC],
]);

const CONSTRUCTOR_EXAMPLES = new Map([
  ['list', 'list(string)'],
  ['set', 'set(string)'],
  ['map', 'map(string)'],
  ['tuple', 'tuple([string, number])'],
  ['object', 'object({ name = string })'],
]);

function refuse(detail: string, at: Expression, diagnostics: Diagnostic[]): TypeConstraint {
  diagnostics.push(error('Invalid type specification', detail, at.range));
  return ANY;
}

function misuseOf(name: string): string {
  const example = CONSTRUCTOR_EXAMPLES.get(name);
  if (example !== undefined) return `"${name}" takes one argument, as in ${example}.`;
  if (KEYWORDS.has(name)) return `"${name}" takes no arguments.`;
  if (name === 'optional') return '"optional" can only wrap the type of an attribute of an object.';
  return `"${name}" is not a type.${didYouMean(name, [...KEYWORDS.keys(), ...CONSTRUCTOR_EXAMPLES.keys()])}`;
}

function keywordOf(expression: Expression): string | undefined {
  const traversal = asTraversal(expression);
  return traversal?.steps.length === 0 ? normalizeText(traversal.root) : undefined;
}

function parseDefault(expression: Expression, type: Type, diagnostics: Diagnostic[]): Value | undefined {
  const converted = convert(evaluate(expression, undefined, diagnostics), type);
  if ('value' in converted) return converted.value;
  const detail = `The default does not fit the type of the attribute: ${describeMismatch(converted)}.`;
  diagnostics.push(error('Invalid default value for optional attribute', detail, expression.range));
  return undefined;
}

function parseObject({ items }: ExpressionOf<'object'>, diagnostics: Diagnostic[]): TypeConstraint {
  const attributes = new Map<string, Type>();
  const optional = new Set<string>();
  const values = new Map<string, Value>();
  const parts = new Map<string, Defaults>();
  for (const { key, value } of items) {
    const name = keywordOf(key);
    if (name === undefined || attributes.has(name)) {
      refuse(
        name === undefined ? 'An attribute needs a bare name here.' : `"${name}" is declared twice.`,
        key,
        diagnostics,
      );
      continue;
    }
    const isOptional = value.kind === 'call' && value.name === 'optional';
    const [written, fallback, ...extra] = isOptional ? value.arguments : [value];
    if (written === undefined || extra.length > 0) {
      refuse('"optional" takes a type, and perhaps a default value.', value, diagnostics);
      continue;
    }
    const { type, defaults } = parseTypeConstraint(written, diagnostics);
    const defaultValue = fallback && parseDefault(fallback, type, diagnostics);
    attributes.set(name, type);
    if (isOptional) optional.add(name);
    if (defaults) parts.set(name, defaults);
    if (defaultValue) values.set(name, defaultValue);
  }
  const type = objectType(attributes, optional);
  return values.size + parts.size > 0 ? { type, defaults: { values, parts } } : { type };
}

function parseTuple({ elements }: ExpressionOf<'tuple'>, diagnostics: Diagnostic[]): TypeConstraint {
  const constraints = elements.map((element) => parseTypeConstraint(element, diagnostics));
  const type = tupleType(constraints.map((constraint) => constraint.type));
  const parts = new Map(constraints.flatMap(({ defaults }, index) => (defaults ? [[index, defaults] as const] : [])));
  return parts.size > 0 ? { type, defaults: { parts } } : { type };
}

/** A part that is wrong is reported and read as `any`. */
export function parseTypeConstraint(written: Expression, diagnostics: Diagnostic[]): TypeConstraint {
  const expression = asNative(written);
  const keyword = keywordOf(expression);
  if (keyword !== undefined) {
    const type = KEYWORDS.get(keyword);
    return type ? { type } : refuse(misuseOf(keyword), written, diagnostics);
  }
  if (expression.kind !== 'call') {
    return refuse('A type is a bare keyword such as string, or a form such as list(string).', written, diagnostics);
  }
  const { name } = expression;
  const argument = expression.arguments.length === 1 ? expression.arguments[0] : undefined;
  if (argument && (name === 'list' || name === 'set' || name === 'map')) {
    const element = parseTypeConstraint(argument, diagnostics);
    return {
      type: { kind: name, element: element.type },
      ...(element.defaults && { defaults: { each: element.defaults } }),
    };
  }
  if (name === 'object' && argument?.kind === 'object') return parseObject(argument, diagnostics);
  if (name === 'tuple' && argument?.kind === 'tuple') return parseTuple(argument, diagnostics);
  return refuse(misuseOf(name), written, diagnostics);
}

export function applyConstraint(value: Value, { type, defaults }: TypeConstraint): Conversion {
  return convert(applyDefaults(value, defaults), type);
}
