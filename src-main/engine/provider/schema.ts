import type { Type } from '../values/type.ts';

export type Nesting = 'single' | 'group' | 'list' | 'set' | 'map';

export interface AttributeSchema {
  /** The type of its value, also when it is `nested`. Never has optional attributes. */
  readonly type: Type;
  /** Protocol 6: an attribute made of attributes, each with flags of its own. */
  readonly nested?: { readonly nesting: Nesting; readonly attributes: ReadonlyMap<string, AttributeSchema> };
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly writeOnly: boolean;
  readonly deprecated: boolean;
  readonly description: string;
  readonly markdown: boolean;
}

export interface NestedBlockSchema {
  readonly nesting: Nesting;
  readonly block: BlockSchema;
  readonly minItems: number;
  /** Zero means no limit. */
  readonly maxItems: number;
}

export interface BlockSchema {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, NestedBlockSchema>;
  readonly deprecated: boolean;
  readonly description: string;
  readonly markdown: boolean;
}

export interface ResourceSchema {
  readonly version: number;
  readonly block: BlockSchema;
}

/** Decodes an entry when it is first asked for: large providers have thousands. */
export interface Catalogue<Entry> {
  names(): readonly string[];
  get(name: string): Entry | undefined;
}

export interface FunctionParameterSchema {
  readonly name: string;
  readonly type: Type;
  readonly allowNull: boolean;
  readonly allowUnknown: boolean;
  readonly description: string;
}

export interface FunctionSchema {
  readonly parameters: readonly FunctionParameterSchema[];
  readonly variadic?: FunctionParameterSchema;
  readonly returns: Type;
  readonly summary: string;
  readonly description: string;
}

export interface ProviderSchema {
  readonly config: BlockSchema;
  readonly meta?: BlockSchema;
  readonly managed: Catalogue<ResourceSchema>;
  readonly data: Catalogue<ResourceSchema>;
  readonly ephemeral: Catalogue<ResourceSchema>;
  readonly functions: Catalogue<FunctionSchema>;
  readonly capabilities: { readonly planDestroy: boolean; readonly moveState: boolean };
}

const NO_FLAGS = { required: false, optional: false, computed: false, sensitive: false, writeOnly: false };

/** For the schemas that are ours: the built-in provider, provisioners and backends. */
export function attributeSchema(type: Type, flags: Partial<AttributeSchema>): AttributeSchema {
  return { type, ...NO_FLAGS, deprecated: false, description: '', markdown: false, ...flags };
}

export function blockSchema(
  attributes: Readonly<Record<string, AttributeSchema>>,
  blocks: Readonly<Record<string, NestedBlockSchema>> = {},
): BlockSchema {
  return {
    attributes: new Map(Object.entries(attributes)),
    blocks: new Map(Object.entries(blocks)),
    deprecated: false,
    description: '',
    markdown: false,
  };
}
