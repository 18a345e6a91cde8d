import { error, hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Resource } from '../config/model.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import type { Place } from '../evaluate/place-scope.ts';
import { locate, placed } from '../provider/locate.ts';
import type { UnconfiguredProvider } from '../provider/provider.ts';
import type { ResourceSchema } from '../provider/schema.ts';
import { attributesAlong } from '../provider/walk-schema.ts';
import { EPHEMERAL, markedPaths, unmarkDeep } from '../values/marks.ts';
import { printPath } from '../values/path.ts';
import type { Value } from '../values/value.ts';

export interface Configurable {
  readonly run: { readonly evaluation: Evaluation };
  readonly resource: Resource;
  readonly place: Place;
  readonly schema: ResourceSchema;
  readonly provider: UnconfiguredProvider;
  readonly diagnostics: Diagnostic[];
}

function keptEphemerals({ resource, schema }: Configurable, config: Value): Diagnostic[] {
  if (resource.address.mode === 'ephemeral') return [];
  return markedPaths(config, EPHEMERAL)
    .filter((path) => !attributesAlong(schema.block, path).some(({ writeOnly }) => writeOnly))
    .map((path) => {
      const detail = `"${printPath(path)}" is kept in the state, so it cannot take an ephemeral value. Only write-only arguments can.`;
      return error('Ephemeral value not allowed', detail, locate(resource.body, path) ?? resource.block.headerRange);
    });
}

/** Evaluates a resource's arguments, and has the provider validate them. Undefined after an error. */
export async function resourceConfig(configurable: Configurable): Promise<Value | undefined> {
  const { run, resource, place, schema, provider, diagnostics } = configurable;
  const own: Diagnostic[] = [];
  const config = await run.evaluation.decode(resource.body, schema.block, place, own);
  own.push(...keptEphemerals(configurable, config));
  if (!hasErrors(own)) {
    const answer = await provider.validateResource(resource.address.mode, resource.address.type, unmarkDeep(config));
    own.push(...placed(answer.diagnostics, resource));
  }
  diagnostics.push(...own);
  return hasErrors(own) ? undefined : config;
}
