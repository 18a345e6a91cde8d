// What helps a person to write: forms made from schemas, completion, values and definitions.
import * as z from 'zod';
import type { SourceRange } from '../diagnostic.ts';
import { replyOf } from './channel.ts';
import type { BlockPath } from './edit.ts';

/** `code` is for what can only be written as an expression, such as a type or `depends_on`. */
export type FieldType =
  | { readonly kind: 'string' | 'number' | 'bool' | 'any' | 'code' }
  | { readonly kind: 'list' | 'map'; readonly element: FieldType }
  | { readonly kind: 'object'; readonly attributes: readonly (readonly [string, FieldType])[] };

interface FormEntry {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
  readonly deprecated: boolean;
  /** It belongs to the language, not to the provider. */
  readonly meta: boolean;
}

export interface Field extends FormEntry {
  readonly type: FieldType;
  /** Worth showing before it is set. */
  readonly prominent: boolean;
  /** Missing when the argument is not set. In `fmt` style, with `\n` line ends. */
  readonly source?: string;
  readonly range?: SourceRange;
}

export interface BlockGroup extends FormEntry {
  readonly blocks: readonly FormBlock[];
}

export interface AddableBlock {
  readonly type: string;
  /** What a `dynamic` block generates, or the kind of a provisioner. */
  readonly label?: string;
  readonly description: string;
  readonly deprecated: boolean;
}

export interface FormBlock {
  readonly path: BlockPath;
  readonly labels: readonly string[];
  /** False for a required block that is not in the code yet. Setting one of its fields writes it. */
  readonly written: boolean;
  readonly fields: readonly Field[];
  readonly groups: readonly BlockGroup[];
  readonly addable: readonly AddableBlock[];
}

export interface Form {
  readonly body: FormBlock;
  readonly file: string;
  readonly hasSchema: boolean;
  readonly deprecated: boolean;
  readonly documentation?: string;
  readonly readOnly?: string;
}

export interface Completion {
  readonly label: string;
  readonly kind: 'argument' | 'block' | 'reference' | 'function' | 'type';
  readonly detail?: string;
  readonly description?: string;
}

export interface Completions {
  /** Where the text that they replace starts. */
  readonly from: number;
  readonly options: readonly Completion[];
}

export interface Explanation {
  readonly start: number;
  readonly end: number;
  readonly value?: string;
  readonly description?: string;
  readonly definition?: SourceRange;
}

const cursor = { text: z.string(), offset: z.int().min(0) };

export const assistChannels = {
  /** Undefined for a node that is not in the code. */
  readForm: { request: z.strictObject({ id: z.string() }), reply: replyOf<Form | undefined>() },
  /** The current value of an expression inside a node, in a few words. Never a sensitive one. */
  showValue: {
    request: z.strictObject({ id: z.string(), instance: z.string().optional(), expression: z.string() }),
    reply: replyOf<string | undefined>(),
  },
  completeExpression: { request: z.strictObject({ id: z.string(), ...cursor }), reply: replyOf<Completions>() },
  completeInFile: { request: z.strictObject({ file: z.string(), ...cursor }), reply: replyOf<Completions>() },
  explain: { request: z.strictObject({ file: z.string(), ...cursor }), reply: replyOf<Explanation | undefined>() },
  /** The id of the node that is written at a place. */
  nodeAt: {
    request: z.strictObject({ file: z.string(), offset: z.int().min(0), near: z.string().optional() }),
    reply: replyOf<string | undefined>(),
  },
};
