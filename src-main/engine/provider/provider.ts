// How the engine sees providers. Values in both directions are unmarked and have the schema's implied type.
// No call rejects: a crash or a broken connection comes back as an error diagnostic.
import type { InstanceAddress } from '../../../shared/address/instance.ts';
import type { ProviderAddress } from '../../../shared/address/provider.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import type { Path } from '../values/path.ts';
import type { Value } from '../values/value.ts';
import type { ProviderSchema } from './schema.ts';

export interface ProviderDiagnostic extends Diagnostic {
  /** The argument that it is about. */
  readonly path?: Path;
}

export interface Answer {
  readonly diagnostics: readonly ProviderDiagnostic[];
}

/** A resource identity as state stores it. The plugin layer upgrades and encodes it. */
export interface Identity {
  readonly version: number;
  readonly json: string;
}

/** What a provider knows about one remote object. A null `value` means that there is none. */
export interface RemoteObject {
  readonly value: Value;
  readonly privateData?: Uint8Array;
  readonly identity?: Identity;
}

export interface RawState {
  readonly schemaVersion: number;
  /** JSON text, or the flat map of states from before Terraform 0.12. */
  readonly attributes: string | Readonly<Record<string, string>>;
}

export interface PlanCall {
  readonly type: string;
  readonly prior: RemoteObject;
  readonly proposed: Value;
  readonly config: Value;
  readonly meta?: Value;
}

export interface PlanAnswer extends Answer {
  readonly planned: RemoteObject;
  readonly requiresReplace: readonly Path[];
  readonly legacyTypeSystem: boolean;
}

export interface ApplyCall {
  readonly type: string;
  readonly prior: Value;
  readonly planned: RemoteObject;
  readonly config: Value;
  readonly meta?: Value;
}

export interface ApplyAnswer extends Answer {
  /** Undefined when no usable answer came back, so that nobody knows what became of the object. */
  readonly object?: RemoteObject;
  readonly legacyTypeSystem: boolean;
}

export interface ObjectAnswer extends Answer {
  readonly object: RemoteObject;
}

export interface ValueAnswer extends Answer {
  readonly value: Value;
}

export interface MoveCall {
  readonly sourceProvider: ProviderAddress;
  readonly sourceType: string;
  readonly source: RawState;
  readonly privateData?: Uint8Array;
  readonly identity?: Identity;
  readonly targetType: string;
}

export interface EphemeralLease {
  readonly privateData?: Uint8Array;
  readonly renewAt?: Date;
}

export interface FunctionAnswer {
  readonly value: Value;
  readonly error?: { readonly text: string; readonly argument?: number };
}

/** What a provider can do before it has its settings. */
export interface UnconfiguredProvider {
  readonly schema: ProviderSchema;
  validateConfig(config: Value): Promise<Answer>;
  validateResource(mode: 'managed' | 'data' | 'ephemeral', type: string, config: Value): Promise<Answer>;
  callFunction(name: string, parameters: readonly Value[]): Promise<FunctionAnswer>;
}

export interface Provider extends UnconfiguredProvider {
  upgradeState(type: string, stored: RawState): Promise<ValueAnswer>;
  moveState(call: MoveCall): Promise<ObjectAnswer>;
  readResource(type: string, prior: RemoteObject, meta?: Value): Promise<ObjectAnswer>;
  planResource(call: PlanCall): Promise<PlanAnswer>;
  applyResource(call: ApplyCall): Promise<ApplyAnswer>;
  importResource(
    type: string,
    id: string,
  ): Promise<Answer & { readonly objects: readonly (RemoteObject & { readonly type: string })[] }>;
  /** Only `terraform_remote_state` uses `address`, to choose its encryption settings. */
  readData(type: string, config: Value, meta?: Value, address?: InstanceAddress): Promise<ValueAnswer>;
  openEphemeral(type: string, config: Value): Promise<ValueAnswer & EphemeralLease>;
  renewEphemeral(type: string, lease: EphemeralLease): Promise<Answer & EphemeralLease>;
  closeEphemeral(type: string, lease: EphemeralLease): Promise<Answer>;
}

/** Hands out providers and owns their processes: one for each distinct configuration. */
export interface ProviderHost {
  /** Rejects with a `Refusal` if the provider is not installed or does not start. So do the next two. */
  schema(address: ProviderAddress): Promise<ProviderSchema>;
  unconfigured(address: ProviderAddress): Promise<UnconfiguredProvider>;
  /** Validates, prepares and configures. `provider` is missing when that failed. */
  configure(address: ProviderAddress, config: Value): Promise<Answer & { readonly provider?: Provider }>;
  /** Asks every provider to end its calls in flight soon. They still answer. */
  interrupt(): Promise<void>;
  close(): Promise<void>;
}
