// The `terraform_remote_state` data source: another project's outputs, read without a lock.
import { inModule, printKey, printModuleInstance, type InstanceAddress } from '../../shared/address/instance.ts';
import { error, Refusal } from '../../shared/diagnostic.ts';
import type { ValueAnswer } from '../engine/provider/provider.ts';
import { attributeOf, entriesOf } from '../engine/values/inspect.ts';
import { nullValue, objectValue, type Value } from '../engine/values/value.ts';
import { DEFAULT_WORKSPACE } from './backend.ts';
import { loadBackendType } from './catalogue.ts';
import { loadEncryption } from './encryption/load.ts';
import { checkSettings, plainSettings } from './settings.ts';
import { explained, type StateProject } from './storage.ts';
import { openStateFile } from './stored-state.ts';
import { checkWorkspaceName } from './workspace.ts';

const FAILURE = 'Cannot read the remote state';

function textOf(config: Value, name: string): string | undefined {
  const value = attributeOf(config, name);
  return value?.kind === 'string' ? value.value : undefined;
}

function membersOf(config: Value, name: string): ReadonlyMap<string, Value> {
  const value = attributeOf(config, name);
  if (!value || value.kind === 'null') return new Map();
  if (!('entries' in value)) throw new Refusal(error(FAILURE, `"${name}" has to be an object.`));
  return value.entries;
}

/** As a `remote_state_data_source` block is labelled: `network`, or `app[0].network` in a module. */
function encryptionName({ module, resource, key }: InstanceAddress): string {
  return inModule(printModuleInstance(module), resource.name + printKey(key)).replace(/^module\./, '');
}

async function readOutputs(project: StateProject, config: Value, address: InstanceAddress | undefined): Promise<Value> {
  const type = textOf(config, 'backend') ?? '';
  const workspace = textOf(config, 'workspace') ?? DEFAULT_WORKSPACE;
  checkWorkspaceName(workspace);
  const backendType = await loadBackendType(type);
  const settings = plainSettings(checkSettings(backendType.shape, membersOf(config, 'config')), backendType.shape);
  const context = { folder: project.configuration.folder, environment: project.environment };
  const backend = await explained(FAILURE, `The "${type}" backend`, () => backendType.open(settings, context));
  try {
    const store = backend.store(workspace);
    const bytes = await explained(FAILURE, store.location, () => store.read());
    if (!bytes?.length)
      throw new Refusal(error(FAILURE, `No state is stored for workspace "${workspace}" in ${store.location}.`));
    const cipher = loadEncryption(project).remoteState(address && encryptionName(address));
    const { outputs } = (await openStateFile(bytes, store.location, cipher)).file.state;
    const values = [...outputs].map(([name, { value }]) => [name, value] as const);
    return objectValue(new Map([...membersOf(config, 'defaults'), ...values]));
  } finally {
    await backend.close();
  }
}

export function remoteStateReader(
  project: StateProject,
): (config: Value, address?: InstanceAddress) => Promise<ValueAnswer> {
  return async (config, address) => {
    try {
      const outputs = await readOutputs(project, config, address);
      return { value: objectValue(new Map([...entriesOf(config), ['outputs', outputs]])), diagnostics: [] };
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      return { value: nullValue(config.type), diagnostics: thrown.diagnostics };
    }
  };
}
