// Which provider block a resource uses: its module's own, one that is passed in, or one that is inherited.
import { SINGLE } from '../../../shared/address/instance.ts';
import { sameProvider, type ProviderAddress, type ProviderConfigAddress } from '../../../shared/address/provider.ts';
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';
import { providerName } from './blocks/meta-arguments.ts';
import { impliedProvider } from './blocks/provider.ts';
import type { Configuration, Module, ModuleNode, PassedProvider, ProviderConfig, ProviderReference } from './model.ts';

export interface ProviderWiring {
  /** Its key is always `single`: `instanceKey` decides the real one. */
  readonly address: ProviderConfigAddress;
  /** Missing when no block is written, and the configuration is empty. */
  readonly config?: ProviderConfig;
  /** Written on the resource itself, or on the call of the module that lies `callDepth` deep. */
  readonly instanceKey?: { readonly expression: Expression; readonly callDepth?: number };
}

/** An empty provider block in a child module is the old way to declare that the caller passes one. */
export function isConfigured({ body, forEach }: ProviderConfig): boolean {
  return body.attributes.length > 0 || body.blocks.length > 0 || forEach !== undefined;
}

export function providerNamedIn(module: Module, localName: string, registry: string): ProviderAddress {
  return module.requiredProviders.get(localName)?.provider ?? impliedProvider(localName, registry);
}

function findProviderBlock(module: Module, provider: ProviderAddress, alias?: string): ProviderConfig | undefined {
  return [...module.providers.values()].find(
    (config) => config.alias === alias && sameProvider(config.provider, provider),
  );
}

type Wanted = Pick<ProviderConfigAddress, 'provider' | 'alias'>;

/** The entry of the caller's `providers` that stands for a configuration in this module. */
export function passedAs(
  { origin, module }: ModuleNode,
  { provider, alias }: Wanted,
  registry: string,
): PassedProvider | undefined {
  return origin?.call.providers?.find(
    ({ inChild }) =>
      inChild.alias === alias && sameProvider(providerNamedIn(module, inChild.localName, registry), provider),
  );
}

function expectsAlias({ requiredProviders }: Module, provider: ProviderAddress, alias: string): boolean {
  return [...requiredProviders.values()].some(
    (required) => sameProvider(required.provider, provider) && required.configurationAliases.includes(alias),
  );
}

function follow(
  node: ModuleNode,
  wanted: Wanted,
  instanceKey: ProviderWiring['instanceKey'],
  registry: string,
): ProviderWiring | undefined {
  const { provider, alias } = wanted;
  const { origin, module } = node;
  const config = findProviderBlock(module, provider, alias);
  const passed = passedAs(node, wanted, registry);
  if (origin && passed && !(config && isConfigured(config))) {
    const { localName, alias: parentAlias, key } = passed.inParent;
    const inParent = { provider: providerNamedIn(origin.parent.module, localName, registry), alias: parentAlias };
    return follow(
      origin.parent,
      inParent,
      key ? { expression: key, callDepth: node.path.length } : instanceKey,
      registry,
    );
  }
  const address: ProviderConfigAddress = { module: node.path, provider, alias, key: SINGLE };
  if (config) return { address, config, instanceKey };
  // A reusable module can be validated alone. A plan refuses the alias when an object needs it.
  if (alias !== undefined)
    return !origin && expectsAlias(module, provider, alias) ? { address, instanceKey } : undefined;
  return origin ? follow(origin.parent, wanted, instanceKey, registry) : { address, instanceKey };
}

/** If a module once configured a provider itself and is now given one under that name, its objects follow. */
export function passedInPlaceOf(
  stored: ProviderConfigAddress,
  { root, registry }: Configuration,
): ProviderConfigAddress | undefined {
  const node = stored.module.reduce<ModuleNode | undefined>((parent, call) => parent?.children.get(call), root);
  const wiring = node && passedAs(node, stored, registry) && follow(node, stored, undefined, registry);
  return wiring?.instanceKey ? undefined : wiring?.address;
}

export function wireProvider(
  node: ModuleNode,
  reference: ProviderReference,
  registry: string,
): ProviderWiring | Diagnostic {
  const name = providerName(reference);
  const wanted = { provider: providerNamedIn(node.module, reference.localName, registry), alias: reference.alias };
  const wiring = follow(node, wanted, reference.key && { expression: reference.key }, registry);
  if (!wiring) {
    const advice = node.origin
      ? 'Pass it in the "providers" argument of the module block.'
      : 'Add a provider block with that alias.';
    return error(
      'Provider configuration not present',
      `There is no provider configuration ${name}. ${advice}`,
      reference.range,
    );
  }
  if (wiring.config?.forEach && !wiring.instanceKey) {
    const detail = `The provider configuration behind ${name} has for_each, so a key in brackets has to choose an instance.`;
    return error('Missing provider instance key', detail, reference.range);
  }
  if (!wiring.config?.forEach && wiring.instanceKey) {
    const detail = `The provider configuration behind ${name} has no for_each, so it takes no key.`;
    return error('Unexpected provider instance key', detail, wiring.instanceKey.expression.range);
  }
  return wiring;
}
