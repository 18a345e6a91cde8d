// The engine's provider calls as messages of plugin protocols 5 and 6. Numbers are the protocols' field numbers.
import { printProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { error, messageOf, type Diagnostic } from '../../../shared/diagnostic.ts';
import { impliedType } from '../../engine/provider/implied-type.ts';
import type {
  Answer,
  ApplyAnswer,
  ApplyCall,
  EphemeralLease,
  FunctionAnswer,
  Identity,
  MoveCall,
  ObjectAnswer,
  PlanAnswer,
  PlanCall,
  Provider,
  RawState,
  RemoteObject,
  ValueAnswer,
} from '../../engine/provider/provider.ts';
import { DYNAMIC, type Type } from '../../engine/values/type.ts';
import { NULL, nullValue, UNKNOWN, type Value } from '../../engine/values/value.ts';
import { encodeValue } from '../msgpack.ts';
import { readIdentity, writeIdentity } from './identity.ts';
import type { Fields, Message } from './message.ts';
import { RENAMED_METHODS } from './methods.ts';
import { PluginLost, type Plugin } from './process.ts';
import type { PluginSchema } from './schema-messages.ts';
import { SharedCalls } from './shared-calls.ts';
import { readDiagnostics, readPath, readValue, writeRawState, writeValue } from './value-messages.ts';

type Mode = 'managed' | 'data' | 'ephemeral';

/** Write-only arguments are allowed; deferring a change to a later plan is not. */
const CLIENT_CAPABILITIES: Fields = { 2: true };
/** Providers compare this with the releases that brought features, so it is the language level. */
const LANGUAGE_VERSION = '1.11.0';

function readLease(reply: Message, renewAtField: number, privateField: number): EphemeralLease {
  const privateData = reply.bytes(privateField);
  const renewAt = reply.message(renewAtField);
  return {
    ...(privateData && { privateData }),
    ...(reply.has(renewAtField) && { renewAt: new Date(renewAt.integer(1) * 1000 + renewAt.integer(2) / 1e6) }),
  };
}

/** A deferred answer is a placeholder: taking it for the truth would make a wrong plan. */
function refuseDeferral(reply: Message, field: number): void {
  if (reply.has(field)) throw new Error('it put the work off to a later run, which Groundplan does not allow.');
}

export class PluginClient implements Provider {
  readonly schema: PluginSchema;
  readonly #address: ProviderAddress;
  readonly #plugin: Plugin;
  /** The instances of one block often have the same arguments. */
  readonly #validations = new SharedCalls<Message>();

  constructor(address: ProviderAddress, schema: PluginSchema, plugin: Plugin) {
    this.schema = schema;
    this.#address = address;
    this.#plugin = plugin;
  }

  #failure(thrown: unknown): Diagnostic {
    const name = printProvider(this.#address);
    return thrown instanceof PluginLost
      ? error('Provider stopped', `The provider ${name} stopped before it answered: ${thrown.message}`)
      : error('Provider call failed', `A call to the provider ${name} failed: ${messageOf(thrown)}`);
  }

  /** Turns whatever goes wrong into a diagnostic beside `fallback`. */
  async #attempt<Result extends Answer>(
    fallback: NoInfer<Omit<Result, 'diagnostics'>>,
    call: () => Promise<Result>,
  ): Promise<Result | (Omit<Result, 'diagnostics'> & Answer)> {
    try {
      return await call();
    } catch (thrown) {
      return { ...fallback, diagnostics: [this.#failure(thrown)] };
    }
  }

  #typeOf(mode: Mode, type: string): Type {
    const schema = this.schema[mode].get(type);
    if (!schema) throw new Error(`it has no type named "${type}".`);
    return impliedType(schema.block);
  }

  #nothing(mode: Mode, type: string): Value {
    const schema = this.schema[mode].get(type);
    return schema ? nullValue(impliedType(schema.block)) : NULL;
  }

  #meta(meta: Value | undefined): Fields | undefined {
    return this.schema.meta && writeValue(meta ?? NULL, impliedType(this.schema.meta));
  }

  #identity(type: string, identity: Identity | undefined): Promise<Fields | undefined> {
    return writeIdentity(this.#plugin, type, this.schema.identities.get(type), identity);
  }

  #object(type: string, reply: Message, fields: { value: number; private: number; identity: number }): RemoteObject {
    const value = readValue(reply.message(fields.value), this.#typeOf('managed', type));
    const privateData = reply.bytes(fields.private);
    const identity = readIdentity(reply.message(fields.identity), this.schema.identities.get(type));
    // The copy lets go of the whole reply, which the bytes are a view of.
    return { value, ...(privateData && { privateData: new Uint8Array(privateData) }), ...(identity && { identity }) };
  }

  validateConfig(config: Value): Promise<Answer> {
    return this.#attempt({}, async () => {
      const request = { 1: writeValue(config, impliedType(this.schema.config)) };
      const reply = await this.#plugin.ask(RENAMED_METHODS[this.#plugin.protocol].validateConfig, request);
      // Protocol 5 also returns a prepared configuration. OpenTofu does not use it, so providers cannot rely on it.
      return { diagnostics: readDiagnostics(reply, 2) };
    });
  }

  configure(config: Value): Promise<Answer> {
    return this.#attempt({}, async () => {
      const settings = writeValue(config, impliedType(this.schema.config));
      const request = { 1: LANGUAGE_VERSION, 2: settings, 3: CLIENT_CAPABILITIES };
      const reply = await this.#plugin.ask(RENAMED_METHODS[this.#plugin.protocol].configure, request);
      return { diagnostics: readDiagnostics(reply, 1) };
    });
  }

  validateResource(mode: Mode, type: string, config: Value): Promise<Answer> {
    return this.#attempt({}, async () => {
      const method = RENAMED_METHODS[this.#plugin.protocol].validate[mode];
      const encoded = encodeValue(config, this.#typeOf(mode, type));
      const request = { 1: type, 2: { 1: encoded }, 3: mode === 'managed' ? CLIENT_CAPABILITIES : undefined };
      const reply = await this.#validations.share(`${method} ${type}`, encoded, () =>
        this.#plugin.ask(method, request),
      );
      return { diagnostics: readDiagnostics(reply, 1) };
    });
  }

  async callFunction(name: string, parameters: readonly Value[]): Promise<FunctionAnswer> {
    try {
      const declared = this.schema.functions.get(name);
      if (!declared) throw new Error(`it has no function named "${name}".`);
      const typeAt = (index: number): Type => (declared.parameters[index] ?? declared.variadic)?.type ?? DYNAMIC;
      const request = { 1: name, 2: parameters.map((value, index) => writeValue(value, typeAt(index))) };
      const reply = await this.#plugin.ask('CallFunction', request);
      if (!reply.has(2)) return { value: readValue(reply.message(1), declared.returns) };
      const problem = reply.message(2);
      return {
        value: UNKNOWN,
        error: { text: problem.text(1), ...(problem.has(2) && { argument: problem.integer(2) }) },
      };
    } catch (thrown) {
      return { value: UNKNOWN, error: { text: this.#failure(thrown).detail } };
    }
  }

  upgradeState(type: string, stored: RawState): Promise<ValueAnswer> {
    return this.#attempt({ value: this.#nothing('managed', type) }, async () => {
      const request = { 1: type, 2: stored.schemaVersion, 3: writeRawState(stored) };
      const reply = await this.#plugin.ask('UpgradeResourceState', request);
      return {
        value: readValue(reply.message(1), this.#typeOf('managed', type)),
        diagnostics: readDiagnostics(reply, 2),
      };
    });
  }

  moveState(call: MoveCall): Promise<ObjectAnswer> {
    return this.#attempt({ object: { value: this.#nothing('managed', call.targetType) } }, async () => {
      const reply = await this.#plugin.ask('MoveResourceState', {
        1: printProvider(call.sourceProvider),
        2: call.sourceType,
        3: call.source.schemaVersion,
        4: writeRawState(call.source),
        5: call.targetType,
        6: call.privateData,
        7: call.identity && { 1: call.identity.json },
        8: call.identity?.version,
      });
      const object = this.#object(call.targetType, reply, { value: 1, private: 3, identity: 4 });
      return { object, diagnostics: readDiagnostics(reply, 2) };
    });
  }

  readResource(type: string, prior: RemoteObject, meta?: Value): Promise<ObjectAnswer> {
    // A failed read must never look like an object that is gone.
    return this.#attempt({ object: prior }, async () => {
      const reply = await this.#plugin.ask('ReadResource', {
        1: type,
        2: writeValue(prior.value, this.#typeOf('managed', type)),
        3: prior.privateData,
        4: this.#meta(meta),
        5: CLIENT_CAPABILITIES,
        6: await this.#identity(type, prior.identity),
      });
      refuseDeferral(reply, 4);
      const object = this.#object(type, reply, { value: 1, private: 3, identity: 5 });
      return { object, diagnostics: readDiagnostics(reply, 2) };
    });
  }

  async planResource({ type, prior, proposed, config, meta }: PlanCall): Promise<PlanAnswer> {
    const asProposed = { planned: { ...prior, value: proposed }, requiresReplace: [], legacyTypeSystem: false };
    if (proposed.kind === 'null' && !this.schema.capabilities.planDestroy) return { ...asProposed, diagnostics: [] };
    return this.#attempt(asProposed, async (): Promise<PlanAnswer> => {
      const valueType = this.#typeOf('managed', type);
      const reply = await this.#plugin.ask('PlanResourceChange', {
        1: type,
        2: writeValue(prior.value, valueType),
        3: writeValue(proposed, valueType),
        4: writeValue(config, valueType),
        5: prior.privateData,
        6: this.#meta(meta),
        7: CLIENT_CAPABILITIES,
        8: await this.#identity(type, prior.identity),
      });
      refuseDeferral(reply, 6);
      return {
        planned: this.#object(type, reply, { value: 1, private: 3, identity: 7 }),
        requiresReplace: reply.messages(2).map(readPath),
        diagnostics: readDiagnostics(reply, 4),
        legacyTypeSystem: reply.flag(5),
      };
    });
  }

  applyResource({ type, prior, planned, config, meta }: ApplyCall): Promise<ApplyAnswer> {
    return this.#attempt({ legacyTypeSystem: false }, async (): Promise<ApplyAnswer> => {
      const valueType = this.#typeOf('managed', type);
      const request = {
        1: type,
        2: writeValue(prior, valueType),
        3: writeValue(planned.value, valueType),
        4: writeValue(config, valueType),
        5: planned.privateData,
        6: this.#meta(meta),
        7: await this.#identity(type, planned.identity),
      };
      const reply = await this.#plugin.ask('ApplyResourceChange', request);
      return {
        object: this.#object(type, reply, { value: 1, private: 2, identity: 5 }),
        diagnostics: readDiagnostics(reply, 3),
        legacyTypeSystem: reply.flag(4),
      };
    });
  }

  importResource(type: string, id: string): ReturnType<Provider['importResource']> {
    return this.#attempt({ objects: [] }, async () => {
      const reply = await this.#plugin.ask('ImportResourceState', { 1: type, 2: id, 3: CLIENT_CAPABILITIES });
      refuseDeferral(reply, 3);
      const objects = reply.messages(1).map((imported) => ({
        type: imported.text(1),
        ...this.#object(imported.text(1), imported, { value: 2, private: 3, identity: 4 }),
      }));
      return { objects, diagnostics: readDiagnostics(reply, 2) };
    });
  }

  readData(type: string, config: Value, meta?: Value): Promise<ValueAnswer> {
    return this.#attempt({ value: this.#nothing('data', type) }, async () => {
      const valueType = this.#typeOf('data', type);
      const request = { 1: type, 2: writeValue(config, valueType), 3: this.#meta(meta), 4: CLIENT_CAPABILITIES };
      const reply = await this.#plugin.ask('ReadDataSource', request);
      refuseDeferral(reply, 3);
      return { value: readValue(reply.message(1), valueType), diagnostics: readDiagnostics(reply, 2) };
    });
  }

  openEphemeral(type: string, config: Value): Promise<ValueAnswer & EphemeralLease> {
    return this.#attempt({ value: this.#nothing('ephemeral', type) }, async () => {
      const valueType = this.#typeOf('ephemeral', type);
      const request = { 1: type, 2: writeValue(config, valueType), 3: CLIENT_CAPABILITIES };
      const reply = await this.#plugin.ask('OpenEphemeralResource', request);
      refuseDeferral(reply, 5);
      const value = readValue(reply.message(3), valueType);
      return { value, ...readLease(reply, 2, 4), diagnostics: readDiagnostics(reply, 1) };
    });
  }

  renewEphemeral(type: string, lease: EphemeralLease): Promise<Answer & EphemeralLease> {
    return this.#attempt({}, async () => {
      const reply = await this.#plugin.ask('RenewEphemeralResource', { 1: type, 2: lease.privateData });
      return { ...readLease(reply, 2, 3), diagnostics: readDiagnostics(reply, 1) };
    });
  }

  closeEphemeral(type: string, lease: EphemeralLease): Promise<Answer> {
    return this.#attempt({}, async () => {
      const reply = await this.#plugin.ask('CloseEphemeralResource', { 1: type, 2: lease.privateData });
      return { diagnostics: readDiagnostics(reply, 1) };
    });
  }
}
