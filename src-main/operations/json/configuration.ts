// The `configuration` of `show -json`. Without schemas it describes one module and leaves expressions out.
import { printResource } from '../../../shared/address/instance.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';
import { providerName } from '../../engine/config/blocks/meta-arguments.ts';
import type {
  Configuration,
  ModuleCall,
  ModuleNode,
  Output,
  Provisioner,
  Repetition,
  Resource,
  Variable,
} from '../../engine/config/model.ts';
import { evaluate } from '../../engine/evaluate/expression.ts';
import { typeToJson } from '../../engine/values/json.ts';
import { provisioners } from '../../provisioners/catalogue.ts';
import { resourceSchema, type Schemas } from '../schemas.ts';
import { bodyData, dependsOnData, expressionData } from './expressions.ts';
import { providerConfigs, type ProviderConfigs } from './provider-configs.ts';
import { knownData, objectOf, sortedBy, unlessEmpty } from './values.ts';

const MODES = ['managed', 'data', 'ephemeral'];

function repetitionData(repetition: Repetition): JsonObject {
  if (repetition.kind === 'single' || repetition.kind === 'enabled') return {};
  const data = expressionData(repetition.expression);
  return Object.values(data).some((part) => part !== undefined) ? { [`${repetition.kind}_expression`]: data } : {};
}

function provisionerData({ type, body }: Provisioner, schemas: Schemas | undefined): JsonObject {
  const schema = schemas && provisioners.types.get(type)?.schema;
  return { type, expressions: schema && unlessEmpty(bodyData(body, schema)) };
}

function resourceData(resource: Resource, providerKey: string, schemas: Schemas | undefined): JsonObject {
  const { address } = resource;
  const schema = schemas && resourceSchema(schemas, resource.provider, address);
  return {
    address: printResource(address),
    ...address,
    provider_config_key: providerKey,
    provisioners: unlessEmpty(resource.provisioners.map((provisioner) => provisionerData(provisioner, schemas))),
    expressions: schema && unlessEmpty(bodyData(resource.body, schema.block)),
    schema_version: schema?.version,
    ...(schemas && repetitionData(resource.repetition)),
    depends_on: dependsOnData(resource.dependsOn),
  };
}

function outputData(output: Output, schemas: Schemas | undefined): JsonObject {
  return {
    sensitive: output.sensitive || undefined,
    ephemeral: output.ephemeral || undefined,
    deprecated: output.deprecated,
    expression: schemas && expressionData(output.expression),
    depends_on: dependsOnData(output.dependsOn),
    description: output.description || undefined,
  };
}

function variableData(variable: Variable): JsonObject {
  const { type } = variable.constraint;
  return {
    type: type.kind === 'dynamic' ? undefined : typeToJson(type),
    default: variable.default && knownData(variable.default),
    description: variable.description || undefined,
    required: variable.default ? undefined : true,
    sensitive: variable.sensitive || undefined,
    ephemeral: variable.ephemeral || undefined,
    deprecated: variable.deprecated,
  };
}

function constantData(expression: Expression | undefined): unknown {
  return expression && knownData(evaluate(expression, undefined, []));
}

function callData(
  call: ModuleCall,
  child: ModuleNode | undefined,
  configs: ProviderConfigs,
  schemas?: Schemas,
): JsonObject {
  return {
    source: child?.origin?.source ?? constantData(call.source),
    ...(schemas && {
      expressions: unlessEmpty(objectOf(call.inputs, ({ expression }) => expressionData(expression))),
      ...repetitionData(call.repetition),
      module: child && moduleData(child, configs, schemas),
    }),
    version_constraint: constantData(call.version),
    depends_on: dependsOnData(call.dependsOn),
  };
}

function moduleData(node: ModuleNode, configs: ProviderConfigs, schemas?: Schemas): JsonObject {
  const { module, children } = node;
  const resources = sortedBy(
    module.resources.values(),
    ({ address }) => `${MODES.indexOf(address.mode)} ${printResource(address)}`,
  ).map((resource) => resourceData(resource, configs.keyOf(node, providerName(resource.providerReference)), schemas));
  return {
    outputs: unlessEmpty(objectOf(module.outputs, (output) => outputData(output, schemas))),
    resources: unlessEmpty(resources),
    module_calls: unlessEmpty(
      objectOf(module.calls, (call) => callData(call, children.get(call.name), configs, schemas)),
    ),
    variables: unlessEmpty(objectOf(module.variables, variableData)),
  };
}

export function configurationData(
  configuration: Pick<Configuration, 'root' | 'registry'>,
  schemas?: Schemas,
): JsonObject {
  const configs = providerConfigs(configuration, schemas);
  return { provider_config: unlessEmpty(configs.data), root_module: moduleData(configuration.root, configs, schemas) };
}
