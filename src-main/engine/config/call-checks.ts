// What can only be judged once both a module and its caller are loaded.
import { printProvider, sameProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { error, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { providerName } from './blocks/meta-arguments.ts';
import type { Module, ModuleCall, ModuleNode } from './model.ts';
import { isConfigured, providerNamedIn } from './provider-wiring.ts';

function isUsedIn({ requiredProviders, resources }: Module, wanted: ProviderAddress): boolean {
  return [...requiredProviders.values(), ...resources.values()].some(({ provider }) => sameProvider(provider, wanted));
}

function checkPassedProviders(node: ModuleNode, parent: ModuleNode, call: ModuleCall, registry: string): Diagnostic[] {
  const { module } = node;
  const diagnostics: Diagnostic[] = [];
  for (const { inChild, inParent } of call.providers ?? []) {
    const name = providerName(inChild);
    const own = module.providers.get(name);
    if (own && isConfigured(own)) {
      const detail = `Module "${call.name}" configures ${name} itself, so its caller cannot pass it.`;
      diagnostics.push(error('Cannot override provider configuration', detail, inChild.range));
    }
    const wanted = providerNamedIn(module, inChild.localName, registry);
    const given = providerNamedIn(parent.module, inParent.localName, registry);
    if (!sameProvider(wanted, given) && isUsedIn(module, wanted)) {
      const detail = `Module "${call.name}" expects ${printProvider(wanted)} as ${name}, but is given ${printProvider(given)}.`;
      diagnostics.push(error('Provider type mismatch', detail, inParent.range));
    }
  }
  const passed = new Set(call.providers?.map(({ inChild }) => providerName(inChild)));
  for (const { localName, configurationAliases } of module.requiredProviders.values()) {
    for (const name of configurationAliases.map((alias) => providerName({ localName, alias }))) {
      if (passed.has(name) || module.providers.has(name)) continue;
      const detail = `Module "${call.name}" needs the provider configuration ${name}. Pass it in the "providers" argument.`;
      diagnostics.push(error('Missing required provider configuration', detail, call.block.headerRange));
    }
  }
  return diagnostics;
}

/** A provider block has one instance in the whole configuration, so no call above it may repeat or wait. */
function checkOwnProviders(node: ModuleNode): Diagnostic[] {
  if (![...node.module.providers.values()].some(isConfigured)) return [];
  for (let { origin } = node; origin; origin = origin.parent.origin) {
    const { call } = origin;
    if (call.repetition.kind === 'single' && call.dependsOn.length === 0) continue;
    const detail = `The module in ${node.module.folder} configures its own providers, so it cannot be called with count, for_each, enabled or depends_on. Pass the providers in from its caller.`;
    return [error('Module is incompatible with count, for_each and depends_on', detail, call.block.headerRange)];
  }
  return [];
}

export function checkCall(node: ModuleNode, registry: string): Diagnostic[] {
  if (!node.origin) return [];
  return [...checkPassedProviders(node, node.origin.parent, node.origin.call, registry), ...checkOwnProviders(node)];
}

export function checkRootOnlyBlocks({ origin, module }: ModuleNode): Diagnostic[] {
  if (!origin) {
    return [...module.outputs.values()]
      .filter((output) => output.ephemeral)
      .map(({ block }) =>
        error('Invalid output', 'An output of the root module cannot be ephemeral.', block.headerRange),
      );
  }
  const diagnostics = module.imports.map(({ range }) =>
    error('Invalid import block', 'Import blocks belong in the root module.', range),
  );
  if (module.backend) {
    diagnostics.push(warning('Backend ignored', "Only the root module's backend counts.", module.backend.range));
  }
  return diagnostics;
}
