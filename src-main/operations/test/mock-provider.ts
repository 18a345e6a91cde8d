// A provider that validates and runs functions as the real one does, and touches nothing.
import type { ResourceMode } from '../../../shared/address/instance.ts';
import { error, messageOf, type Diagnostic } from '../../../shared/diagnostic.ts';
import { impliedType } from '../../engine/provider/implied-type.ts';
import type { Provider, UnconfiguredProvider, ValueAnswer } from '../../engine/provider/provider.ts';
import { blockSchema, type BlockSchema } from '../../engine/provider/schema.ts';
import { valueFromJson } from '../../engine/values/json.ts';
import { NULL, type Value } from '../../engine/values/value.ts';
import { mockObject } from './mock-values.ts';
import type { GivenValues } from './model.ts';

function unsupported(what: string): { readonly diagnostics: readonly Diagnostic[] } {
  return { diagnostics: [error('Not supported by mocks', `A mocked or overridden resource cannot be ${what}.`)] };
}

export function mockProvider(real: UnconfiguredProvider, given?: GivenValues): Provider {
  const { schema } = real;
  const blockOf = (mode: ResourceMode, type: string): BlockSchema => schema[mode].get(type)?.block ?? blockSchema({});
  const compose = (mode: ResourceMode, type: string, config: Value): ValueAnswer =>
    mockObject(type, blockOf(mode, type), config, given);
  const fine = { diagnostics: [] };

  function readStored(type: string, attributes: string): ValueAnswer {
    try {
      return { ...fine, value: valueFromJson(attributes, impliedType(blockOf('managed', type))) };
    } catch (thrown) {
      return {
        value: NULL,
        diagnostics: [error('Unreadable mocked object', `Its state does not fit ${type}: ${messageOf(thrown)}.`)],
      };
    }
  }

  return {
    schema,
    validateConfig: () => Promise.resolve(fine),
    validateResource: (mode, type, config) => real.validateResource(mode, type, config),
    callFunction: (name, parameters) => real.callFunction(name, parameters),
    upgradeState: (type, { attributes }) =>
      Promise.resolve(readStored(type, typeof attributes === 'string' ? attributes : '{}')),
    readResource: (_type, object) => Promise.resolve({ ...fine, object }),
    planResource({ type, config }) {
      const { value, diagnostics } =
        config.kind === 'null' ? { ...fine, value: config } : compose('managed', type, config);
      return Promise.resolve({ diagnostics, planned: { value }, requiresReplace: [], legacyTypeSystem: false });
    },
    applyResource: ({ planned }) => Promise.resolve({ ...fine, object: planned, legacyTypeSystem: false }),
    readData: (type, config) => Promise.resolve(compose('data', type, config)),
    openEphemeral: (type, config) => Promise.resolve(compose('ephemeral', type, config)),
    renewEphemeral: () => Promise.resolve(fine),
    closeEphemeral: () => Promise.resolve(fine),
    importResource: () => Promise.resolve({ ...unsupported('imported'), objects: [] }),
    moveState: () => Promise.resolve({ ...unsupported('moved to another type'), object: { value: NULL } }),
  };
}
