// The `terraform_remote_state` data source. Reaching the backend is the callback's work.
import type { InstanceAddress } from '../../../shared/address/instance.ts';
import { error, messageOf, Refusal } from '../../../shared/diagnostic.ts';
import { impliedType } from '../../engine/provider/implied-type.ts';
import type { ProviderDiagnostic, ValueAnswer } from '../../engine/provider/provider.ts';
import { attributeSchema, blockSchema, type ResourceSchema } from '../../engine/provider/schema.ts';
import { attributeOf, entriesOf } from '../../engine/values/inspect.ts';
import { describeType } from '../../engine/values/type-relations.ts';
import { DYNAMIC, STRING } from '../../engine/values/type.ts';
import { NULL, nullValue, objectValue, type Value } from '../../engine/values/value.ts';

export interface RemoteStateRequest {
  readonly backend: string;
  /** The backend's arguments as given: a known object, not yet checked against the backend's schema. */
  readonly config: Value;
  readonly workspace: string;
  /** Of the data source, as the encryption settings may name it. */
  readonly address?: InstanceAddress;
}

/** The root outputs, unmarked, or undefined if no state is stored there. May reject with a `Refusal`. */
export type ReadRemoteState = (request: RemoteStateRequest) => Promise<ReadonlyMap<string, Value> | undefined>;

export const REMOTE_STATE_SCHEMA: ResourceSchema = {
  version: 0,
  block: blockSchema({
    backend: attributeSchema(STRING, { required: true, description: 'The type of backend that holds the state.' }),
    config: attributeSchema(DYNAMIC, { optional: true, description: "The backend's arguments, as an object." }),
    defaults: attributeSchema(DYNAMIC, { optional: true, description: 'Values for outputs that the state lacks.' }),
    outputs: attributeSchema(DYNAMIC, { computed: true, description: "The outputs of the state's root module." }),
    workspace: attributeSchema(STRING, { optional: true, description: 'The workspace to read, if not the default.' }),
  }),
};

function problemWith(name: string, summary: string, detail: string): ProviderDiagnostic {
  return { ...error(summary, detail), path: [{ kind: 'attribute', name }] };
}

export function validateRemoteState(config: Value): ProviderDiagnostic[] {
  return ['config', 'defaults'].flatMap((name) => {
    const { type } = attributeOf(config, name) ?? NULL;
    if (type.kind === 'dynamic' || type.kind === 'object' || type.kind === 'map') return [];
    return problemWith(
      name,
      'Invalid remote state argument',
      `"${name}" must be an object, not ${describeType(type)}.`,
    );
  });
}

export async function readRemoteStateData(
  read: ReadRemoteState,
  config: Value,
  address: InstanceAddress | undefined,
): Promise<ValueAnswer> {
  const failed = (...diagnostics: readonly ProviderDiagnostic[]): ValueAnswer => ({
    value: nullValue(impliedType(REMOTE_STATE_SCHEMA.block)),
    diagnostics,
  });
  const argument = (name: string): Value => attributeOf(config, name) ?? NULL;
  const [backend, named, defaults] = [argument('backend'), argument('workspace'), argument('defaults')];
  if (backend.kind !== 'string')
    return failed(problemWith('backend', 'Missing backend', '"backend" must not be null.'));
  const workspace = named.kind === 'string' ? named.value : 'default';
  try {
    const settings = objectValue(entriesOf(argument('config')));
    const stored = await read({ backend: backend.value, config: settings, workspace, ...(address && { address }) });
    if (!stored) {
      const detail = `The "${backend.value}" backend holds no state for the workspace "${workspace}".`;
      return failed(problemWith('workspace', 'Remote state not found', detail));
    }
    const outputs = objectValue([...entriesOf(defaults), ...stored]);
    const computed = { outputs, defaults: defaults.kind === 'null' ? NULL : defaults };
    return { value: objectValue([...entriesOf(config), ...Object.entries(computed)]), diagnostics: [] };
  } catch (thrown) {
    if (thrown instanceof Refusal) return failed(...thrown.diagnostics);
    return failed(problemWith('backend', 'Remote state cannot be read', messageOf(thrown)));
  }
}
