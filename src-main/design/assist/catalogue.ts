import { printProvider, BUILT_IN_PROVIDER, sameProvider } from '../../../shared/address/provider.ts';
import type { ProviderCatalogue } from '../../../shared/api/edit.ts';
import type { Configuration } from '../../engine/config/model.ts';
import { providerRequirements } from '../../engine/config/requirements.ts';
import type { SchemaLookup } from '../edit/schemas.ts';

/** The types of every provider that the project uses, then those of the built-in one. */
export function catalogueOf(configuration: Configuration, schemas: SchemaLookup): Promise<ProviderCatalogue[]> {
  const { requiredProviders, providers } = configuration.root.module;
  const used = [...providerRequirements(configuration).values()].map(({ provider }) => provider);
  const all = [...used.filter((provider) => !sameProvider(provider, BUILT_IN_PROVIDER)), BUILT_IN_PROVIDER];
  return Promise.all(
    all.map(async (provider) => {
      const schema = await schemas(provider);
      const localName =
        [...requiredProviders.values()].find((required) => sameProvider(required.provider, provider))?.localName ??
        provider.type;
      const types = schema && {
        resource: schema.managed.names(),
        data: schema.data.names(),
        ephemeral: schema.ephemeral.names(),
      };
      return { provider: printProvider(provider), localName, configured: providers.has(localName), types };
    }),
  );
}
