import {
  BUILT_IN_PROVIDER,
  parseProviderSource,
  printProvider,
  sameProvider,
  type ProviderAddress,
} from '../../../shared/address/provider.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { parseConstraints, type Constraint } from '../../../shared/versions.ts';
import type { CliConfig } from '../cli-config/load.ts';

/** What `providerRequirements` gives for a configuration. A provider that only the state needs has no constraints. */
export interface Requirement {
  readonly provider: ProviderAddress;
  readonly constraints: readonly string[];
}

export interface Wanted {
  readonly provider: ProviderAddress;
  readonly constraints: readonly Constraint[];
}

function invalid(detail: string): Refusal {
  return new Refusal(error('Invalid provider requirement', detail));
}

/** By printed address, with repeats merged and without the built-in provider. */
export function wantedProviders(requirements: Iterable<Requirement>): Map<string, Wanted> {
  const wanted = new Map<string, Wanted>();
  for (const { provider, constraints: texts } of requirements) {
    const name = printProvider(provider);
    const constraints = texts.flatMap((text) => {
      const parsed = parseConstraints(text);
      if (!parsed) throw invalid(`"${text}" is no version constraint for ${name}. Write one like "~> 1.2".`);
      return parsed;
    });
    if (!sameProvider({ ...provider, type: BUILT_IN_PROVIDER.type }, BUILT_IN_PROVIDER)) {
      wanted.set(name, { provider, constraints: [...(wanted.get(name)?.constraints ?? []), ...constraints] });
    } else if (provider.type !== BUILT_IN_PROVIDER.type) {
      throw invalid(`There is no built-in provider named "${provider.type}".`);
    } else if (constraints.length > 0) {
      throw invalid(`${name} is built in, so it has no versions to choose from.`);
    }
  }
  return wanted;
}

/** The folders of `dev_overrides`, by printed address. */
export function developmentOverrides(config: CliConfig, registry: string): ReadonlyMap<string, string> {
  return new Map(
    [...(config.installation?.overrides ?? [])].flatMap(([source, folder]) => {
      const provider = parseProviderSource(source, registry);
      return provider ? [[printProvider(provider), folder] as const] : [];
    }),
  );
}
