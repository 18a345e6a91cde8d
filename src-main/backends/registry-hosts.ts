// A state written under the other public registry's name means the same providers.
import { OPENTOFU_REGISTRY, printProvider, TERRAFORM_REGISTRY } from '../../shared/address/provider.ts';
import type { Configuration } from '../engine/config/model.ts';
import { providerRequirements } from '../engine/config/requirements.ts';
import type { State, StoredObject } from '../engine/state/state.ts';

/** Moves objects to the project's registry host, unless the configuration asks for the other one by name. */
export function withProjectRegistry(state: State, configuration: Configuration): State {
  const { registry } = configuration;
  const other = registry === TERRAFORM_REGISTRY ? OPENTOFU_REGISTRY : TERRAFORM_REGISTRY;
  if (![...state.objects.values()].some((object) => object.provider.provider.host === other)) return state;

  const requirements = [...providerRequirements(configuration).values()];
  const required = new Set(requirements.map(({ provider }) => printProvider(provider)));
  const mapped = (object: StoredObject): StoredObject => {
    const { provider } = object.provider;
    if (provider.host !== other || required.has(printProvider(provider))) return object;
    return { ...object, provider: { ...object.provider, provider: { ...provider, host: registry } } };
  };
  return { ...state, objects: new Map([...state.objects].map(([key, object]) => [key, mapped(object)])) };
}
