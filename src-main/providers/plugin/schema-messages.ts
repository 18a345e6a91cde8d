// Turns a provider's schema reply into our schema types, one resource type at a time.
import { nestedType } from '../../engine/provider/implied-type.ts';
import type {
  AttributeSchema,
  BlockSchema,
  Catalogue,
  FunctionParameterSchema,
  FunctionSchema,
  NestedBlockSchema,
  Nesting,
  ProviderSchema,
  ResourceSchema,
} from '../../engine/provider/schema.ts';
import { typeFromJson } from '../../engine/values/json.ts';
import { objectType, type Type } from '../../engine/values/type.ts';
import type { Protocol } from './handshake.ts';
import { Message } from './message.ts';

/** A provider's replies, as received and as cached. */
export interface RawSchema {
  readonly protocol: Protocol;
  readonly schema: Uint8Array;
  readonly identities: Uint8Array;
}

export interface IdentitySchema {
  readonly version: number;
  readonly type: Type;
}

export interface PluginSchema extends ProviderSchema {
  readonly identities: Catalogue<IdentitySchema>;
  /** Older providers set themselves up in the schema call, so every process of theirs has to get one. */
  readonly needsSchemaCall: boolean;
}

const NESTINGS: readonly Nesting[] = ['single', 'list', 'set', 'map', 'group'];

function readNesting(message: Message): Nesting {
  const nesting = NESTINGS[message.integer(3) - 1];
  if (!nesting) throw new Error(`The provider's schema has the unknown nesting mode ${message.integer(3)}.`);
  return nesting;
}

function readType(message: Message, field: number): Type {
  return typeFromJson(JSON.parse(message.text(field)));
}

/** Field 1 of each message is its name. */
function byName<Entry>(messages: readonly Message[], read: (message: Message) => Entry): Map<string, Entry> {
  const entries = messages.map((message) => [message.text(1), read(message)] as const);
  return new Map(entries.sort(([left], [right]) => (left < right ? -1 : 1)));
}

function readNestedAttributes(object: Message): Pick<AttributeSchema, 'type' | 'nested'> {
  const nesting = readNesting(object);
  const attributes = byName(object.messages(1), (attribute) => readAttribute(attribute, 6));
  const element = objectType([...attributes].map(([name, { type }]) => [name, type]));
  return { type: nestedType(nesting, element), nested: { nesting, attributes } };
}

function readAttribute(attribute: Message, protocol: Protocol): AttributeSchema {
  const isNested = protocol === 6 && attribute.has(10);
  return {
    ...(isNested ? readNestedAttributes(attribute.message(10)) : { type: readType(attribute, 2) }),
    description: attribute.text(3),
    required: attribute.flag(4),
    optional: attribute.flag(5),
    computed: attribute.flag(6),
    sensitive: attribute.flag(7),
    markdown: attribute.flag(8),
    deprecated: attribute.flag(9),
    writeOnly: attribute.flag(protocol === 6 ? 11 : 10),
  };
}

function readNestedBlock(nested: Message, protocol: Protocol): NestedBlockSchema {
  return {
    block: readBlock(nested.message(2), protocol),
    nesting: readNesting(nested),
    minItems: nested.integer(4),
    maxItems: nested.integer(5),
  };
}

function readBlock(block: Message, protocol: Protocol): BlockSchema {
  return {
    attributes: byName(block.messages(2), (attribute) => readAttribute(attribute, protocol)),
    blocks: byName(block.messages(3), (nested) => readNestedBlock(nested, protocol)),
    description: block.text(4),
    markdown: block.flag(5),
    deprecated: block.flag(6),
  };
}

function readParameter(parameter: Message): FunctionParameterSchema {
  return {
    name: parameter.text(1),
    type: readType(parameter, 2),
    allowNull: parameter.flag(3),
    allowUnknown: parameter.flag(4),
    description: parameter.text(5),
  };
}

function readFunction(declared: Message): FunctionSchema {
  return {
    parameters: declared.messages(1).map(readParameter),
    ...(declared.has(2) && { variadic: readParameter(declared.message(2)) }),
    returns: readType(declared.message(3), 1),
    summary: declared.text(4),
    description: declared.text(5),
  };
}

function readIdentity(identity: Message): IdentitySchema {
  const attributes = byName(identity.messages(2), (attribute) => readType(attribute, 2));
  return { version: identity.integer(1), type: objectType(attributes) };
}

function catalogue<Entry>(reply: Message, field: number, read: (message: Message) => Entry): Catalogue<Entry> {
  let index: ReadonlyMap<string, Message> | undefined;
  let names: readonly string[] | undefined;
  const decoded = new Map<string, Entry>();
  const pairs = (): ReadonlyMap<string, Message> =>
    (index ??= new Map(reply.messages(field).map((pair) => [pair.text(1), pair])));
  return {
    names: () => (names ??= [...pairs().keys()].sort()),
    get(name) {
      const pair = decoded.has(name) ? undefined : pairs().get(name);
      if (pair) decoded.set(name, read(pair.message(2)));
      return decoded.get(name);
    },
  };
}

export function readSchema({ protocol, schema, identities }: RawSchema): PluginSchema {
  const reply = new Message(schema);
  const capabilities = reply.message(6);
  const readResource = (resource: Message): ResourceSchema => ({
    version: resource.integer(1),
    block: readBlock(resource.message(2), protocol),
  });
  return {
    config: readResource(reply.message(1)).block,
    ...(reply.message(5).has(2) && { meta: readResource(reply.message(5)).block }),
    managed: catalogue(reply, 2, readResource),
    data: catalogue(reply, 3, readResource),
    functions: catalogue(reply, 7, readFunction),
    ephemeral: catalogue(reply, 8, readResource),
    identities: catalogue(new Message(identities), 1, readIdentity),
    capabilities: { planDestroy: capabilities.flag(1), moveState: capabilities.flag(3) },
    needsSchemaCall: !capabilities.flag(2),
  };
}
