// `terraform.io/builtin/terraform`, which runs in our own process.
import { error, messageOf } from '../../../shared/diagnostic.ts';
import type { Answer, Provider, ValueAnswer } from '../../engine/provider/provider.ts';
import { blockSchema, type Catalogue, type ProviderSchema } from '../../engine/provider/schema.ts';
import { NULL, nullValue, UNKNOWN, type Value } from '../../engine/values/value.ts';
import { BUILT_IN_FUNCTIONS } from './functions.ts';
import { readRemoteStateData, REMOTE_STATE_SCHEMA, validateRemoteState, type ReadRemoteState } from './remote-state.ts';
import {
  applyData,
  DATA_SCHEMA,
  DATA_TYPE,
  dataFromNullResource,
  importData,
  planData,
  upgradeData,
  validateData,
} from './terraform-data.ts';

function catalogueOf<Entry>(entries: ReadonlyMap<string, Entry>): Catalogue<Entry> {
  return { names: () => [...entries.keys()], get: (name) => entries.get(name) };
}

export const BUILT_IN_SCHEMA: ProviderSchema = {
  config: blockSchema({}),
  managed: catalogueOf(new Map([['terraform_data', DATA_SCHEMA]])),
  data: catalogueOf(new Map([['terraform_remote_state', REMOTE_STATE_SCHEMA]])),
  ephemeral: catalogueOf(new Map()),
  functions: catalogueOf(BUILT_IN_FUNCTIONS),
  capabilities: { planDestroy: false, moveState: true },
};

const NO_EPHEMERALS: ValueAnswer = {
  value: NULL,
  diagnostics: [error('Unknown resource type', 'The built-in provider has no ephemeral resources.')],
};
const FINE: Answer = { diagnostics: [] };

function fromState(read: () => Value): ValueAnswer {
  try {
    return { value: read(), diagnostics: [] };
  } catch (thrown) {
    const detail = `The stored object cannot be read as terraform_data: ${messageOf(thrown)}.`;
    return { value: nullValue(DATA_TYPE), diagnostics: [error('Invalid object in state', detail)] };
  }
}

/** It has one type of each kind, so the calls need not look at the type's name. */
export function builtInProvider(readRemoteState: ReadRemoteState): Provider {
  return {
    schema: BUILT_IN_SCHEMA,
    validateConfig: async () => FINE,
    validateResource: async (mode, _type, config) => ({
      diagnostics: mode === 'managed' ? validateData(config) : validateRemoteState(config),
    }),
    callFunction: async (name, [argument = NULL]) =>
      BUILT_IN_FUNCTIONS.get(name)?.call(argument) ?? {
        value: UNKNOWN,
        error: { text: `there is no function "${name}"` },
      },
    upgradeState: async (_type, stored) => fromState(() => upgradeData(stored)),
    async moveState({ sourceType, source, privateData }) {
      if (sourceType !== 'null_resource') {
        const problem = error(
          'Unsupported move',
          `Only a null_resource can become terraform_data, and ${sourceType} cannot.`,
        );
        return { object: { value: nullValue(DATA_TYPE) }, diagnostics: [problem] };
      }
      const { value, diagnostics } = fromState(() => dataFromNullResource(source));
      return { object: { value, ...(privateData && { privateData }) }, diagnostics };
    },
    readResource: async (_type, prior) => ({ object: { value: prior.value }, ...FINE }),
    planResource: async (call) => planData(call),
    applyResource: async ({ planned }) => ({
      object: { value: applyData(planned.value) },
      legacyTypeSystem: false,
      ...FINE,
    }),
    importResource: async (type, id) => ({ objects: [{ type, value: importData(id) }], ...FINE }),
    readData: (_type, config, _meta, address) => readRemoteStateData(readRemoteState, config, address),
    openEphemeral: async () => NO_EPHEMERALS,
    renewEphemeral: async () => NO_EPHEMERALS,
    closeEphemeral: async () => NO_EPHEMERALS,
  };
}
