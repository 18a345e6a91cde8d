// Evaluates the body of a block to a value of its schema's type.
import { error, type Diagnostic, type SourceRange } from '../../../shared/diagnostic.ts';
import type { Attribute, Block, Body } from '../../../shared/hcl/tree.ts';
import { missingArgument, partialContent, unsupportedArgument, unsupportedBlock } from '../config/content.ts';
import { absentBlocks, emptyValue } from '../provider/empty-value.ts';
import { impliedType, nestedBlockType } from '../provider/implied-type.ts';
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from '../provider/schema.ts';
import { convert, describeMismatch } from '../values/convert.ts';
import { elementTypeOf, entriesOf } from '../values/inspect.ts';
import { NO_MARKS, withMarks } from '../values/marks.ts';
import { listValue, mapValue, objectValue, setValue, tupleValue, unknownValue, type Value } from '../values/value.ts';
import { argumentAsBlocks, constraintOf, shapeOf } from './body-shape.ts';
import { expandDynamic, staticInstance, type BlockInstance } from './dynamic-blocks.ts';
import { evaluate } from './expression.ts';
import type { Scope } from './scope.ts';

function decodeArgument(
  attribute: Attribute,
  schema: AttributeSchema,
  scope: Scope | undefined,
  diagnostics: Diagnostic[],
): Value {
  const converted = convert(evaluate(attribute.expression, scope, diagnostics), constraintOf(schema));
  if ('value' in converted) return converted.value;
  const detail = `The value does not fit the argument "${attribute.name}": ${describeMismatch(converted)}.`;
  diagnostics.push(error('Incorrect attribute value type', detail, attribute.expression.range));
  return unknownValue(schema.type);
}

function checkCount(
  type: string,
  nested: NestedBlockSchema,
  instances: readonly BlockInstance[],
  parent: SourceRange,
  diagnostics: Diagnostic[],
): void {
  const most = nested.nesting === 'single' || nested.nesting === 'group' ? 1 : nested.maxItems;
  if (instances.length < nested.minItems) {
    diagnostics.push(
      error(`Insufficient ${type} blocks`, `At least ${nested.minItems} "${type}" blocks are required.`, parent),
    );
  } else if (most > 0 && instances.length > most) {
    diagnostics.push(
      error(`Too many ${type} blocks`, `No more than ${most} "${type}" blocks are allowed.`, instances[most]?.range),
    );
  }
}

function byLabel(
  type: string,
  instances: readonly BlockInstance[],
  values: readonly Value[],
  diagnostics: Diagnostic[],
): Map<string, Value> {
  const entries = new Map<string, Value>();
  for (const [index, { label, range }] of instances.entries()) {
    const value = values[index];
    if (label !== undefined && value && !entries.has(label)) entries.set(label, value);
    else diagnostics.push(error(`Invalid ${type} block`, `Each "${type}" block needs a label of its own.`, range));
  }
  return entries;
}

function decodeBlocks(
  type: string,
  nested: NestedBlockSchema,
  instances: readonly BlockInstance[],
  parent: SourceRange,
  diagnostics: Diagnostic[],
): Value {
  const values = instances.map((instance) => decodeInstance(instance, nested.block, diagnostics));
  const wholeType = nestedBlockType(nested);
  if (instances.some(({ unknown }) => unknown)) {
    return withMarks(
      unknownValue(wholeType),
      instances.reduce((all, { marks }) => all | marks, NO_MARKS),
    );
  }
  checkCount(type, nested, instances, parent, diagnostics);
  const [first] = values;
  if (!first) return absentBlocks(nested);
  const element = elementTypeOf(values, impliedType(nested.block));
  switch (nested.nesting) {
    case 'single':
    case 'group':
      return first;
    case 'list':
      return wholeType.kind === 'dynamic' ? tupleValue(values) : listValue(element, values);
    case 'set':
      return setValue(element, values);
    case 'map': {
      const entries = byLabel(type, instances, values, diagnostics);
      return wholeType.kind === 'dynamic' ? objectValue(entries) : mapValue(element, entries);
    }
  }
}

function nestedSchema(schema: BlockSchema, type: string): NestedBlockSchema | undefined {
  const attribute = schema.attributes.get(type);
  return attribute ? argumentAsBlocks(attribute) : schema.blocks.get(type);
}

function instancesByType(
  blocks: readonly Block[],
  schema: BlockSchema,
  scope: Scope | undefined,
  diagnostics: Diagnostic[],
): Map<string, BlockInstance[]> {
  const byType = new Map<string, BlockInstance[]>();
  for (const block of blocks) {
    const label = block.type === 'dynamic' ? block.labels[0] : undefined;
    const type = label?.value ?? block.type;
    if (!nestedSchema(schema, type)) {
      diagnostics.push(unsupportedBlock(type, label?.range ?? block.typeRange, shapeOf(schema)));
      continue;
    }
    // A dynamic block over nothing is as if not written: an argument in its place stays null, and is not emptied.
    for (const instance of label ? expandDynamic(block, scope, diagnostics) : [staticInstance(block, scope)]) {
      if (!byType.get(type)?.push(instance)) byType.set(type, [instance]);
    }
  }
  return byType;
}

function inSourceOrder(left: Block, right: Block): number {
  return left.range.file === right.range.file ? left.range.start - right.range.start : 0;
}

function decodeInstance(
  { body, range, scope, marks }: BlockInstance,
  schema: BlockSchema,
  diagnostics: Diagnostic[],
): Value {
  const shape = shapeOf(schema);
  const { attributes, blocks, rest } = partialContent(body, shape, diagnostics);
  for (const { name, nameRange } of rest.attributes) diagnostics.push(unsupportedArgument(name, nameRange, shape));
  const nestedBlocks = instancesByType([...blocks, ...rest.blocks].toSorted(inSourceOrder), schema, scope, diagnostics);

  const entries = new Map(entriesOf(emptyValue(schema)));
  for (const [name, attribute] of schema.attributes) {
    const written = attributes.get(name);
    const instances = nestedBlocks.get(name);
    const asBlocks = instances && argumentAsBlocks(attribute);
    if (written && instances) {
      const detail = `"${name}" is written both as an argument and as blocks.`;
      diagnostics.push(error('Unsupported argument', detail, written.nameRange));
    } else if (written) {
      entries.set(name, withMarks(decodeArgument(written, attribute, scope, diagnostics), marks));
    } else if (asBlocks) {
      entries.set(name, decodeBlocks(name, asBlocks, instances, range, diagnostics));
    } else if (attribute.required) {
      diagnostics.push(missingArgument(name, range));
    }
  }
  for (const [type, nested] of schema.blocks) {
    const instances = nestedBlocks.get(type);
    if (instances || nested.minItems > 0)
      entries.set(type, decodeBlocks(type, nested, instances ?? [], range, diagnostics));
  }
  return withMarks(objectValue(entries), marks);
}

/** `range` is where a missing argument is reported; the default is the opening brace. */
export function decodeBody(
  body: Body,
  schema: BlockSchema,
  scope: Scope | undefined,
  diagnostics: Diagnostic[],
  range: SourceRange = { ...body.range, start: Math.max(0, body.range.start - 1), end: body.range.start },
): Value {
  return decodeInstance({ body, range, scope, marks: NO_MARKS }, schema, diagnostics);
}
