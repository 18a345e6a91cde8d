// The settings of a backend or a key provider: declared as a small table, read from HCL, used as plain data.
import { error, Refusal, refuseErrors, type Diagnostic, type SourceRange } from '../../shared/diagnostic.ts';
import { blocksOfJsonAttribute } from '../../shared/hcl/json-blocks.ts';
import type { Attribute, Block, Body } from '../../shared/hcl/tree.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { evaluate } from '../engine/evaluate/expression.ts';
import type { Scope } from '../engine/evaluate/scope.ts';
import { convert } from '../engine/values/convert.ts';
import { entriesOf, isWhollyKnown } from '../engine/values/inspect.ts';
import { plainJson } from '../engine/values/json.ts';
import { unmarkDeep } from '../engine/values/marks.ts';
import { BOOL, listType, mapType, NUMBER, objectType, setType, STRING, type Type } from '../engine/values/type.ts';
import { nullValue, objectValue, type Value } from '../engine/values/value.ts';

interface PlainTypes {
  readonly string: string;
  readonly number: number;
  readonly bool: boolean;
  readonly list: readonly string[];
  readonly set: readonly string[];
  readonly map: Readonly<Record<string, string>>;
}

/** A nested shape is written as an object or as a block. */
export interface Shape {
  readonly [name: string]: keyof PlainTypes | Shape;
}

export type Settings<Declared extends Shape> = {
  readonly [Name in keyof Declared]?: Declared[Name] extends keyof PlainTypes
    ? PlainTypes[Declared[Name]]
    : Declared[Name] extends Shape
      ? Settings<Declared[Name]>
      : unknown;
};

/** Checked values by name. */
export type GivenSettings = ReadonlyMap<string, Value>;

const TYPES: Readonly<Record<keyof PlainTypes, Type>> = {
  string: STRING,
  number: NUMBER,
  bool: BOOL,
  list: listType(STRING),
  set: setType(STRING),
  map: mapType(STRING),
};

function typeOf(kind: Shape[string]): Type {
  if (typeof kind === 'string') return TYPES[kind];
  return objectType(Object.entries(kind).map(([name, nested]) => [name, typeOf(nested)]));
}

export function kindOf(shape: Shape, name: string, range?: SourceRange): Shape[string] {
  const kind = Object.hasOwn(shape, name) ? shape[name] : undefined;
  if (kind !== undefined) return kind;
  const detail = `There is no setting named "${name}" here.${didYouMean(name, Object.keys(shape))}`;
  throw new Refusal(error('Unsupported setting', detail, range));
}

/** Every setting of the shape, null where it is not given. */
export function settingsValue(given: GivenSettings, shape: Shape): Value {
  return objectValue(Object.entries(shape).map(([name, kind]) => [name, given.get(name) ?? nullValue(typeOf(kind))]));
}

/** The marks of the value stay on it. */
export function checkSetting(shape: Shape, name: string, value: Value, range?: SourceRange): Value {
  const kind = kindOf(shape, name, range);
  const invalid = (problem: string): Refusal => new Refusal(error('Invalid setting', `"${name}": ${problem}.`, range));
  if (!isWhollyKnown(value)) throw invalid('its value has to be known before planning starts');
  if (typeof kind === 'string' || value.kind === 'null') {
    const converted = convert(value, typeOf(kind));
    if ('problem' in converted) throw invalid(converted.problem);
    return converted.value;
  }
  if (!('entries' in value)) throw invalid('an object is required');
  return { ...settingsValue(checkSettings(kind, entriesOf(value), range), kind), marks: value.marks };
}

export function checkSettings(shape: Shape, values: ReadonlyMap<string, Value>, range?: SourceRange): GivenSettings {
  return new Map([...values].map(([name, value]) => [name, checkSetting(shape, name, value, range)]));
}

/** JSON has no blocks of its own: `labelCounts` says which of its names stand for blocks. */
export function partsOf(
  body: Body,
  labelCounts: ReadonlyMap<string, number>,
): { attributes: Attribute[]; blocks: Block[] } {
  const parts = { attributes: [] as Attribute[], blocks: [...body.blocks] };
  for (const attribute of body.attributes) {
    const labelCount = attribute.json ? labelCounts.get(attribute.name) : undefined;
    if (labelCount === undefined) {
      parts.attributes.push(attribute);
      continue;
    }
    const { blocks, diagnostics } = blocksOfJsonAttribute(attribute, labelCount);
    refuseErrors(diagnostics);
    parts.blocks.push(...blocks);
  }
  return parts;
}

export function valueOfAttribute({ expression }: Attribute, scope: Scope | undefined): Value {
  const diagnostics: Diagnostic[] = [];
  const value = evaluate(expression, scope, diagnostics);
  refuseErrors(diagnostics);
  return value;
}

export function readSettings(body: Body, shape: Shape, scope: Scope | undefined): GivenSettings {
  const nested = Object.keys(shape).filter((name) => typeof shape[name] !== 'string');
  const { attributes, blocks } = partsOf(body, new Map(nested.map((name) => [name, 0])));
  const given = new Map<string, Value>();
  for (const attribute of attributes) {
    kindOf(shape, attribute.name, attribute.nameRange);
    given.set(attribute.name, checkSetting(shape, attribute.name, valueOfAttribute(attribute, scope), attribute.range));
  }
  for (const { type, typeRange, body: inner } of blocks) {
    const kind = kindOf(shape, type, typeRange);
    if (typeof kind === 'string')
      throw new Refusal(error('Invalid setting', `Write "${type} = …", not a block.`, typeRange));
    if (given.has(type)) throw new Refusal(error('Invalid setting', `"${type}" is given twice.`, typeRange));
    given.set(type, settingsValue(readSettings(inner, kind, scope), kind));
  }
  return given;
}

export function plainSettings<Declared extends Shape>(given: GivenSettings, shape: Declared): Settings<Declared> {
  const text = plainJson(unmarkDeep(settingsValue(given, shape)));
  return JSON.parse(text, (_name, value: unknown) => value ?? undefined) as Settings<Declared>;
}
