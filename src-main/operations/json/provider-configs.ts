// `provider_config` in `show -json`. A module's provider has an entry of its own unless it is the caller's.
import { printModulePath } from '../../../shared/address/instance.ts';
import { printProvider, sameProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import { parseConstraints, printConstraints } from '../../../shared/versions.ts';
import { providerName } from '../../engine/config/blocks/meta-arguments.ts';
import { modulesOf } from '../../engine/config/load.ts';
import type { Configuration, ModuleNode, ProviderConfig } from '../../engine/config/model.ts';
import { providerNamedIn } from '../../engine/config/provider-wiring.ts';
import { moduleRequirements } from '../../engine/config/requirements.ts';
import type { Schemas } from '../schemas.ts';
import { bodyData } from './expressions.ts';
import { unlessEmpty } from './values.ts';

interface NamedProvider {
  readonly localName: string;
  readonly provider: ProviderAddress;
  readonly config?: ProviderConfig;
  /** What the caller calls it, if it may be the caller's. */
  readonly nameInCaller?: string;
}

/** By `name` or `name.alias`. A later entry overrides an earlier one. */
function providersOf({ module, origin }: ModuleNode, registry: string): Map<string, NamedProvider> {
  const named = new Map<string, NamedProvider>();
  for (const { provider } of moduleRequirements(module, registry).values()) {
    named.set(provider.type, { localName: provider.type, provider, nameInCaller: provider.type });
  }
  for (const { localName, provider, configurationAliases } of module.requiredProviders.values()) {
    named.set(localName, { localName, provider, nameInCaller: localName });
    for (const alias of configurationAliases) named.set(`${localName}.${alias}`, { localName, provider });
  }
  for (const { inChild, inParent } of origin?.call.providers ?? []) {
    const provider = providerNamedIn(module, inChild.localName, registry);
    named.set(providerName(inChild), {
      localName: providerName(inChild),
      provider,
      nameInCaller: providerName(inParent),
    });
  }
  for (const [name, config] of module.providers) named.set(name, { ...config, config });
  return named;
}

function keyIn(node: ModuleNode, name: string): string {
  return node.path.length === 0 ? name : `${printModulePath(node.path)}:${name}`;
}

export interface ProviderConfigs {
  readonly data: JsonObject;
  /** The entry that a name in a module stands for. */
  keyOf(node: ModuleNode, name: string): string;
}

/** Without schemas, expressions are left out. */
export function providerConfigs(
  configuration: Pick<Configuration, 'root' | 'registry'>,
  schemas?: Schemas,
): ProviderConfigs {
  const { registry } = configuration;
  const byModule = new Map(modulesOf(configuration).map((node) => [node, providersOf(node, registry)]));

  function keyOf(node: ModuleNode, name: string): string {
    const { provider, nameInCaller } = byModule.get(node)?.get(name) ?? {};
    const caller = node.origin?.parent;
    if (!provider || !caller || nameInCaller === undefined) return keyIn(node, name);
    const callers = byModule.get(caller)?.get(nameInCaller);
    return callers && sameProvider(callers.provider, provider) ? keyOf(caller, nameInCaller) : keyIn(node, name);
  }

  function entryData(node: ModuleNode, { localName, provider, config }: NamedProvider): JsonObject {
    const written = moduleRequirements(node.module, registry).get(printProvider(provider))?.constraints ?? [];
    const schema = schemas?.get(printProvider(provider))?.config;
    return {
      name: localName,
      full_name: printProvider(provider),
      alias: config?.alias,
      version_constraint: printConstraints(written.flatMap((text) => parseConstraints(text) ?? [])) || undefined,
      module_address: printModulePath(node.path) || undefined,
      expressions: config && schema && unlessEmpty(bodyData(config.body, schema)),
    };
  }

  const entries = [...byModule].flatMap(([node, named]) =>
    [...named]
      .filter(([name]) => keyOf(node, name) === keyIn(node, name))
      .map(([name, provider]) => [keyIn(node, name), entryData(node, provider)] as const),
  );
  return { data: Object.fromEntries(entries), keyOf };
}
