// A state in the format of `show -json`. It holds secrets.
import { compareInstances } from '../../../shared/address/instance.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import { LANGUAGE_LEVEL } from '../../engine/config/language-level.ts';
import { isEmptyState, type State, type StoredObject, type StoredOutput } from '../../engine/state/state.ts';
import { typeToJson } from '../../engine/values/json.ts';
import type { Schemas } from '../schemas.ts';
import { storedValue } from '../stored-value.ts';
import { checksData } from './checks.ts';
import { moduleTree } from './module-tree.ts';
import { instanceData, knownData, objectOf, sensitiveMask, sortedBy, unlessEmpty } from './values.ts';

const FORMAT_VERSION = '1.0';

/** By address, each current object before its deposed ones. */
export function sortedObjects(state: State): StoredObject[] {
  const objects = sortedBy(state.objects.values(), (object) => object.deposed ?? '');
  return objects.sort((left, right) => compareInstances(left.address, right.address));
}

export function outputData({ sensitive, deprecated, value }: StoredOutput): JsonObject {
  return { sensitive, deprecated, type: typeToJson(value.type), value: knownData(value) };
}

function objectData(object: StoredObject, schemas: Schemas): JsonObject {
  const value = storedValue(object, schemas);
  return {
    ...instanceData(object.address, object.provider.provider),
    schema_version: object.schemaVersion,
    values: knownData(value),
    sensitive_values: sensitiveMask(value),
    depends_on: unlessEmpty(object.dependencies),
    tainted: object.tainted || undefined,
    deposed_key: object.deposed,
  };
}

export function stateData(state: State, schemas: Schemas): JsonObject {
  if (isEmptyState(state)) return { format_version: FORMAT_VERSION };
  const resources = sortedObjects(state).map((object) => ({
    module: object.address.module,
    data: objectData(object, schemas),
  }));
  return {
    format_version: FORMAT_VERSION,
    terraform_version: LANGUAGE_LEVEL,
    values: { outputs: unlessEmpty(objectOf(state.outputs, outputData)), root_module: moduleTree(resources) },
    checks: checksData(state.checks),
  };
}
