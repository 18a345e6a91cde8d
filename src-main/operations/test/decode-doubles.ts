// The blocks of a test file that stand in for something real: providers, mocks and overrides.
import { pathOf, printBlock, printModulePath, type TargetAddress } from '../../../shared/address/instance.ts';
import { targetOfTraversal } from '../../../shared/address/parse.ts';
import { BUILT_IN_PROVIDER } from '../../../shared/address/provider.ts';
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Attribute, Block } from '../../../shared/hcl/tree.ts';
import { providerName } from '../../engine/config/blocks/meta-arguments.ts';
import { decodeProvider } from '../../engine/config/blocks/provider.ts';
import { staticTraversal } from '../../engine/config/constants.ts';
import { blocksOfType, content, duplicate, required, shape, type Content } from '../../engine/config/content.ts';
import { evaluate } from '../../engine/evaluate/expression.ts';
import { entriesOf } from '../../engine/values/inspect.ts';
import type { GivenValues, Mock, ModuleOverride, Overrides, ResourceOverride, TestProvider } from './model.ts';

export const OVERRIDE_BLOCKS = { override_resource: 0, override_data: 0, override_module: 0 };

const RESOURCE_OVERRIDE = shape(['target', 'values']);
const MODULE_OVERRIDE = shape(['target', 'outputs']);
const MOCK_PROVIDER = shape([], { mock_resource: 1, mock_data: 1, override_resource: 0, override_data: 0 });
const MOCK_RESOURCE = shape(['defaults']);

function constantObject(attribute: Attribute | undefined, diagnostics: Diagnostic[]): GivenValues {
  if (!attribute) return new Map();
  const value = evaluate(attribute.expression, undefined, diagnostics);
  if (value.kind !== 'object' && value.kind !== 'unknown') {
    diagnostics.push(error('Object expected', `"${attribute.name}" must be an object.`, attribute.expression.range));
  }
  return entriesOf(value);
}

function decodeTarget(
  found: Content,
  block: Block,
  mode: string | undefined,
  diagnostics: Diagnostic[],
): TargetAddress | undefined {
  const attribute = required(found, 'target', block, diagnostics);
  const traversal = attribute && staticTraversal(attribute.expression, diagnostics);
  if (!traversal) return undefined;
  const target = targetOfTraversal(traversal);
  const hasKeys = traversal.steps.some((step) => step.kind === 'index');
  if (target && !hasKeys && target.resource?.mode === mode) return target;
  const kind = mode === undefined ? 'module call' : mode === 'data' ? 'data source' : 'resource';
  const detail = `The target of ${block.type} is a whole ${kind}, without instance keys.`;
  diagnostics.push(error('Invalid override target', detail, traversal.range));
  return undefined;
}

function addOnce<Item extends Pick<Block, 'range'>>(
  items: Map<string, Item>,
  name: string,
  item: Item,
  diagnostics: Diagnostic[],
): void {
  const earlier = items.get(name);
  if (earlier) diagnostics.push(duplicate('override', name, earlier.range, item.range));
  else items.set(name, item);
}

export function decodeOverrides(parent: Content, diagnostics: Diagnostic[]): Overrides {
  const resources = new Map<string, ResourceOverride>();
  for (const block of [...blocksOfType(parent, 'override_resource'), ...blocksOfType(parent, 'override_data')]) {
    const found = content(block.body, RESOURCE_OVERRIDE, diagnostics);
    const written = decodeTarget(found, block, block.type === 'override_data' ? 'data' : 'managed', diagnostics);
    const values = constantObject(found.attributes.get('values'), diagnostics);
    if (!written?.resource) continue;
    const target = { module: pathOf(written.module), resource: written.resource };
    addOnce(resources, printBlock(target), { target, values, range: block.headerRange }, diagnostics);
  }

  const modules = new Map<string, ModuleOverride>();
  for (const block of blocksOfType(parent, 'override_module')) {
    const found = content(block.body, MODULE_OVERRIDE, diagnostics);
    const written = decodeTarget(found, block, undefined, diagnostics);
    const given = found.attributes.get('outputs');
    const outputs = given && {
      expression: given.expression,
      names: new Set(constantObject(given, diagnostics).keys()),
    };
    if (!written) continue;
    const target = pathOf(written.module);
    addOnce(modules, printModulePath(target), { target, outputs, range: block.headerRange }, diagnostics);
  }
  return { resources, modules };
}

function decodeDefaults(found: Content, type: string, diagnostics: Diagnostic[]): ReadonlyMap<string, GivenValues> {
  const defaults = new Map<string, GivenValues>();
  for (const block of blocksOfType(found, type)) {
    const name = block.labels[0]?.value ?? '';
    if (defaults.has(name)) diagnostics.push(duplicate(type, name, block.headerRange, block.headerRange));
    defaults.set(
      name,
      constantObject(content(block.body, MOCK_RESOURCE, diagnostics).attributes.get('defaults'), diagnostics),
    );
  }
  return defaults;
}

function decodeMock(found: Content, diagnostics: Diagnostic[]): Mock {
  return {
    defaults: {
      managed: decodeDefaults(found, 'mock_resource', diagnostics),
      data: decodeDefaults(found, 'mock_data', diagnostics),
    },
    overrides: decodeOverrides(found, diagnostics).resources,
  };
}

export function decodeTestProviders(parent: Content, diagnostics: Diagnostic[]): ReadonlyMap<string, TestProvider> {
  const providers = new Map<string, TestProvider>();
  for (const block of [...blocksOfType(parent, 'provider'), ...blocksOfType(parent, 'mock_provider')]) {
    const { provider: _decidedPerRun, ...config } = decodeProvider(block, () => BUILT_IN_PROVIDER, diagnostics);
    const isMock = block.type === 'mock_provider';
    const mock = isMock ? decodeMock(content(config.body, MOCK_PROVIDER, diagnostics), diagnostics) : undefined;
    const name = providerName(config);
    const earlier = providers.get(name);
    if (earlier) diagnostics.push(duplicate('provider', name, earlier.block.headerRange, block.headerRange));
    else providers.set(name, { ...config, mock });
  }
  return providers;
}
