// `providers schema -json`. A property that is undefined is left out, as OpenTofu leaves out what is false or empty.
import type { JsonObject } from '../../../shared/exact-json.ts';
import type {
  AttributeSchema,
  BlockSchema,
  Catalogue,
  FunctionParameterSchema,
  FunctionSchema,
  NestedBlockSchema,
  ProviderSchema,
  ResourceSchema,
} from '../../engine/provider/schema.ts';
import { typeToJson } from '../../engine/values/json.ts';
import type { Schemas } from '../schemas.ts';
import { objectOf, sortedBy, unlessEmpty } from './values.ts';

const FORMAT_VERSION = '1.0';

function byName<Entry>(
  entries: Iterable<readonly [string, Entry]>,
  convert: (entry: Entry) => unknown,
): JsonObject | undefined {
  return unlessEmpty(
    objectOf(
      sortedBy(entries, ([name]) => name),
      convert,
    ),
  );
}

function catalogueData<Entry>(catalogue: Catalogue<Entry>, convert: (entry: Entry) => unknown): JsonObject | undefined {
  const entries = catalogue.names().map((name) => [name, catalogue.get(name)] as const);
  return byName(entries, (entry) => entry && convert(entry));
}

function documentation({ description, markdown, deprecated }: AttributeSchema | BlockSchema): JsonObject {
  return {
    description: description || undefined,
    description_kind: markdown ? 'markdown' : 'plain',
    deprecated: deprecated || undefined,
  };
}

function attributeData(attribute: AttributeSchema): JsonObject {
  const { nested } = attribute;
  return {
    type: nested ? undefined : typeToJson(attribute.type),
    nested_type: nested && { attributes: byName(nested.attributes, attributeData), nesting_mode: nested.nesting },
    ...documentation(attribute),
    required: attribute.required || undefined,
    optional: attribute.optional || undefined,
    computed: attribute.computed || undefined,
    sensitive: attribute.sensitive || undefined,
    write_only: attribute.writeOnly || undefined,
  };
}

function nestedBlockData({ nesting, block, minItems, maxItems }: NestedBlockSchema): JsonObject {
  return {
    nesting_mode: nesting,
    block: blockData(block),
    min_items: minItems || undefined,
    max_items: maxItems || undefined,
  };
}

function blockData(block: BlockSchema): JsonObject {
  return {
    attributes: byName(block.attributes, attributeData),
    block_types: byName(block.blocks, nestedBlockData),
    ...documentation(block),
  };
}

function resourceData({ version, block }: ResourceSchema): JsonObject {
  return { version, block: blockData(block) };
}

function parameterData({ name, description, type, allowNull }: FunctionParameterSchema): JsonObject {
  return { name, description, type: typeToJson(type), is_nullable: allowNull || undefined };
}

function functionData({ description, summary, returns, parameters, variadic }: FunctionSchema): JsonObject {
  return {
    description,
    summary,
    return_type: typeToJson(returns),
    parameters: unlessEmpty(parameters.map(parameterData)),
    variadic_parameter: variadic && parameterData(variadic),
  };
}

function providerData(schema: ProviderSchema): JsonObject {
  return {
    provider: resourceData({ version: 0, block: schema.config }),
    resource_schemas: catalogueData(schema.managed, resourceData),
    data_source_schemas: catalogueData(schema.data, resourceData),
    ephemeral_resource_schemas: catalogueData(schema.ephemeral, resourceData),
    functions: catalogueData(schema.functions, functionData),
  };
}

export function providerSchemasData(schemas: Schemas): JsonObject {
  return { format_version: FORMAT_VERSION, provider_schemas: byName(schemas, providerData) };
}
