// Holds a body to a list of allowed names. This is also where a JSON property turns out to be a block.
import { error, type Diagnostic, type SourceRange } from '../../../shared/diagnostic.ts';
import { blocksOfJsonAttribute } from '../../../shared/hcl/json-blocks.ts';
import type { Attribute, Block, Body } from '../../../shared/hcl/tree.ts';
import { didYouMean } from '../../../shared/suggest.ts';

export interface Shape {
  readonly attributes: ReadonlySet<string>;
  /** How many labels each type of block has. */
  readonly blocks: ReadonlyMap<string, number>;
}

export interface Content {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
  /** What the shape does not name. */
  readonly rest: Body;
}

export function shape(attributes: readonly string[], blocks: Readonly<Record<string, number>> = {}): Shape {
  return { attributes: new Set(attributes), blocks: new Map(Object.entries(blocks)) };
}

export function duplicate(what: string, name: string, first: SourceRange, second: SourceRange): Diagnostic {
  const place = first.file === second.file ? 'earlier in this file' : `in ${first.file}`;
  return error(`Duplicate ${what}`, `The ${what} "${name}" is already declared ${place}.`, second);
}

function hasLabels(block: Block, expected: number, diagnostics: Diagnostic[]): boolean {
  if (block.labels.length === expected) return true;
  const labels = ['no labels', 'one label', 'two labels'][expected] ?? `${expected} labels`;
  const summary = block.labels.length < expected ? 'Missing block label' : 'Extra block label';
  diagnostics.push(error(summary, `A "${block.type}" block has ${labels}.`, block.headerRange));
  return false;
}

/** Takes what the shape names, and leaves the rest. */
export function partialContent(body: Body, allowed: Shape, diagnostics: Diagnostic[]): Content {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  const otherAttributes: Attribute[] = [];
  const otherBlocks: Block[] = [];
  for (const attribute of body.attributes) {
    const labelCount = attribute.json ? allowed.blocks.get(attribute.name) : undefined;
    const earlier = attributes.get(attribute.name);
    if (labelCount !== undefined) {
      const found = blocksOfJsonAttribute(attribute, labelCount);
      for (const block of found.blocks) blocks.push(block);
      diagnostics.push(...found.diagnostics);
    } else if (!allowed.attributes.has(attribute.name)) {
      otherAttributes.push(attribute);
    } else if (!earlier) {
      attributes.set(attribute.name, attribute);
    } else if (attribute.json) {
      // The native parser has reported its duplicates already.
      diagnostics.push(duplicate('argument', attribute.name, earlier.nameRange, attribute.nameRange));
    }
  }
  for (const block of body.blocks) {
    const labelCount = allowed.blocks.get(block.type);
    if (labelCount === undefined) otherBlocks.push(block);
    else if (hasLabels(block, labelCount, diagnostics)) blocks.push(block);
  }
  return { attributes, blocks, rest: { attributes: otherAttributes, blocks: otherBlocks, range: body.range } };
}

export function unsupportedArgument(name: string, range: SourceRange, allowed: Shape): Diagnostic {
  const advice = allowed.blocks.has(name)
    ? ' It is a block: leave out the equals sign.'
    : didYouMean(name, allowed.attributes);
  return error('Unsupported argument', `An argument named "${name}" is not expected here.${advice}`, range);
}

export function unsupportedBlock(type: string, range: SourceRange, allowed: Shape): Diagnostic {
  const advice = allowed.attributes.has(type)
    ? ' It is an argument: give it a value with an equals sign.'
    : didYouMean(type, allowed.blocks.keys());
  return error('Unsupported block type', `Blocks of type "${type}" are not expected here.${advice}`, range);
}

/** Takes what the shape names, and reports the rest. */
export function content(body: Body, allowed: Shape, diagnostics: Diagnostic[]): Content {
  const found = partialContent(body, allowed, diagnostics);
  for (const { name, nameRange } of found.rest.attributes) {
    diagnostics.push(unsupportedArgument(name, nameRange, allowed));
  }
  for (const { type, typeRange } of found.rest.blocks) diagnostics.push(unsupportedBlock(type, typeRange, allowed));
  return found;
}

/** For bodies whose names are the user's own, such as `locals`. */
export function onlyAttributes(body: Body, diagnostics: Diagnostic[]): ReadonlyMap<string, Attribute> {
  return content(body, shape(body.attributes.map((attribute) => attribute.name)), diagnostics).attributes;
}

export function missingArgument(name: string, range: SourceRange): Diagnostic {
  return error('Missing required argument', `The argument "${name}" is required, but it is not set.`, range);
}

export function required(found: Content, name: string, block: Block, diagnostics: Diagnostic[]): Attribute | undefined {
  const attribute = found.attributes.get(name);
  // A syntax error may have swallowed the argument, and has been reported.
  if (!attribute && !block.broken) diagnostics.push(missingArgument(name, block.headerRange));
  return attribute;
}

export function blocksOfType(found: Content, type: string): readonly Block[] {
  return found.blocks.filter((block) => block.type === type);
}

export function atMostOne(found: Content, type: string, diagnostics: Diagnostic[]): Block | undefined {
  const [first, second] = blocksOfType(found, type);
  if (first && second) diagnostics.push(duplicate('block', type, first.headerRange, second.headerRange));
  return first;
}

/** Moves the content of a `_` block into a body. That is how an argument gets the name of a meta-argument. */
export function withEscaped(found: Content, diagnostics: Diagnostic[]): Body {
  const escaped = atMostOne(found, '_', diagnostics)?.body;
  if (!escaped) return found.rest;
  const { attributes, blocks, range } = found.rest;
  return { attributes: [...attributes, ...escaped.attributes], blocks: [...blocks, ...escaped.blocks], range };
}
