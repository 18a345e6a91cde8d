import { printResource } from '../../../shared/address/instance.ts';
import { printProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { impliedProviderName } from './blocks/resource.ts';
import { modulesOf } from './load.ts';
import type { Configuration, Module } from './model.ts';
import { providerNamedIn } from './provider-wiring.ts';

export interface ProviderRequirement {
  readonly provider: ProviderAddress;
  readonly constraints: string[];
}

/** The providers that one module needs, by printed address. The built-in one is among them. */
export function moduleRequirements(
  module: Module,
  registry: string,
  requirements = new Map<string, ProviderRequirement>(),
): Map<string, ProviderRequirement> {
  const add = ({ provider, version }: { readonly provider: ProviderAddress; readonly version?: string }): void => {
    const requirement = requirements.get(printProvider(provider)) ?? { provider, constraints: [] };
    if (version !== undefined && !requirement.constraints.includes(version)) requirement.constraints.push(version);
    requirements.set(printProvider(provider), requirement);
  };
  module.requiredProviders.forEach(add);
  module.providers.forEach(add);
  module.resources.forEach(add);
  for (const { target, providerReference } of module.imports) {
    if (target.module.length > 0 || module.resources.has(printResource(target.resource))) continue;
    const localName = providerReference?.localName ?? impliedProviderName(target.resource.type);
    add({ provider: providerNamedIn(module, localName, registry) });
  }
  return requirements;
}

export function providerRequirements(configuration: Configuration): Map<string, ProviderRequirement> {
  const requirements = new Map<string, ProviderRequirement>();
  for (const { module } of modulesOf(configuration)) moduleRequirements(module, configuration.registry, requirements);
  return requirements;
}
