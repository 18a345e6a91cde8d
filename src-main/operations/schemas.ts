// The provider schemas that showing a plan or a state needs, loaded beforehand so that the showing is synchronous.
import { printResource, type ResourceAddress } from '../../shared/address/instance.ts';
import { printProvider, type ProviderAddress } from '../../shared/address/provider.ts';
import { error, Refusal } from '../../shared/diagnostic.ts';
import type { Plan } from '../engine/plan/plan.ts';
import type { ProviderHost } from '../engine/provider/provider.ts';
import type { ProviderSchema, ResourceSchema } from '../engine/provider/schema.ts';
import type { State } from '../engine/state/state.ts';

/** By printed provider address. */
export type Schemas = ReadonlyMap<string, ProviderSchema>;

export async function loadSchemas(host: ProviderHost, providers: readonly ProviderAddress[]): Promise<Schemas> {
  const distinct = new Map(providers.map((provider) => [printProvider(provider), provider]));
  const loading = [...distinct].map(async ([name, provider]) => [name, await host.schema(provider)] as const);
  return new Map(await Promise.all(loading));
}

export function providersOfState(state: State): ProviderAddress[] {
  return [...state.objects.values()].map((object) => object.provider.provider);
}

export function providersOfChanges(plan: Plan): ProviderAddress[] {
  return [...plan.changes, ...plan.drift].map((change) => change.provider.provider);
}

export function resourceSchema(schemas: Schemas, provider: ProviderAddress, resource: ResourceAddress): ResourceSchema {
  const schema = schemas.get(printProvider(provider))?.[resource.mode].get(resource.type);
  if (schema) return schema;
  const detail = `${printProvider(provider)} does not know the type of ${printResource(resource)}.`;
  throw new Refusal(error('Unknown resource type', detail));
}
