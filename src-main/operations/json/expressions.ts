// Expressions in the `configuration` of `show -json`: a constant's value, or what it refers to.
import { quote } from '../../../shared/address/instance.ts';
import { hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import { callsIn, traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Block, Body, Expression, Traversal } from '../../../shared/hcl/tree.ts';
import { partialContent } from '../../engine/config/content.ts';
import { decodeBody } from '../../engine/evaluate/body.ts';
import { evaluate } from '../../engine/evaluate/expression.ts';
import { parseReference } from '../../engine/graph/reference.ts';
import {
  blockSchema,
  type AttributeSchema,
  type BlockSchema,
  type NestedBlockSchema,
} from '../../engine/provider/schema.ts';
import { attributeOf } from '../../engine/values/inspect.ts';
import { knownData, objectOf, unlessEmpty } from './values.ts';

function printPrefix({ root, steps }: Traversal, length: number): string {
  const parts = steps.slice(0, length).map((step) => {
    if (step.kind === 'attribute') return `.${step.name}`;
    return `[${typeof step.key === 'string' ? quote(step.key) : step.key}]`;
  });
  return (root + parts.join('')).replace(/^resource\./, '');
}

/** The traversal, then ever shorter beginnings of it, down to the object that it names. */
function referencesOfTraversal(traversal: Traversal): string[] {
  const reference = parseReference(traversal);
  if ('summary' in reference) return [];
  const endsAtInstance = reference.kind === 'module' && reference.key && reference.output !== undefined;
  const shortest = reference.consumed + (endsAtInstance ? 1 : 0);
  const { length } = traversal.steps;
  return Array.from({ length: length - shortest + 1 }, (_, dropped) => printPrefix(traversal, length - dropped));
}

function referencesOf(expression: Expression): string[] {
  const providerFunctions = callsIn(expression).filter(({ name }) => name.startsWith('provider::'));
  return [...traversalsIn(expression).flatMap(referencesOfTraversal), ...providerFunctions.map(({ name }) => name)];
}

export function dependsOnData(traversals: readonly Traversal[]): string[] | undefined {
  return unlessEmpty(traversals.map((traversal) => printPrefix(traversal, traversal.steps.length)));
}

export function expressionData(expression: Expression): JsonObject {
  const diagnostics: Diagnostic[] = [];
  const value = evaluate(expression, undefined, diagnostics);
  return {
    constant_value: hasErrors(diagnostics) ? undefined : knownData(value),
    references: unlessEmpty(referencesOf(expression)),
  };
}

function referencesOfBody({ attributes, blocks }: Body): string[] {
  const written = blocks.filter(({ type }) => type !== 'dynamic');
  return [
    ...attributes.flatMap(({ expression }) => referencesOf(expression)),
    ...written.flatMap(({ body }) => referencesOfBody(body)),
  ];
}

/** Older providers let a list of objects be written as blocks, which together count as one expression. */
function blocksAsExpression(
  name: string,
  schema: AttributeSchema,
  blocks: readonly Block[],
  { range }: Body,
): JsonObject {
  const body: Body = { attributes: [], blocks, range };
  const diagnostics: Diagnostic[] = [];
  const value = attributeOf(decodeBody(body, blockSchema({ [name]: schema }), undefined, diagnostics), name);
  return {
    constant_value: value && !hasErrors(diagnostics) ? knownData(value) : undefined,
    references: unlessEmpty(referencesOfBody(body)),
  };
}

function nestedData(blocks: readonly Block[], { nesting, block: schema }: NestedBlockSchema): unknown {
  const each = blocks.map(({ labels, body }) => [labels[0]?.value ?? '', bodyData(body, schema)] as const);
  if (nesting === 'map') return Object.fromEntries(each);
  return nesting === 'list' || nesting === 'set' ? each.map(([, data]) => data) : each.at(-1)?.[1];
}

/** As in OpenTofu, `dynamic` blocks are left out. */
export function bodyData(body: Body, schema: BlockSchema): JsonObject {
  const labelCounts = new Map([...schema.blocks].map(([name, { nesting }]) => [name, nesting === 'map' ? 1 : 0]));
  const found = partialContent(body, { attributes: new Set(schema.attributes.keys()), blocks: labelCounts }, []);
  const allBlocks = [...found.blocks, ...found.rest.blocks];
  const blocksData = [...new Set(allBlocks.map(({ type }) => type))].flatMap((name) => {
    const blocks = allBlocks.filter(({ type }) => type === name);
    const [nested, attribute] = [schema.blocks.get(name), schema.attributes.get(name)];
    if (nested) return [[name, nestedData(blocks, nested)] as const];
    return attribute ? [[name, blocksAsExpression(name, attribute, blocks, body)] as const] : [];
  });
  return {
    ...objectOf(found.attributes, ({ expression }) => expressionData(expression)),
    ...Object.fromEntries(blocksData),
  };
}
