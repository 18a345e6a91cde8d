// What the person has chosen for each workspace. Whatever may be a secret lives only as long as this process.
import { isStoredSetting, type ChoicesRequest } from '../../../shared/api/workspaces.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import type { Module } from '../../engine/config/model.ts';
import type { VariableSource } from '../../operations/variables.ts';
import type { Store } from '../../store/channels.ts';

export interface Chosen {
  readonly variableFiles: readonly string[];
  readonly variables: ReadonlyMap<string, string>;
  readonly environment: ReadonlyMap<string, string>;
}

export function isSecretVariable(root: Module, name: string): boolean {
  const variable = root.variables.get(name);
  return !variable || variable.sensitive || variable.ephemeral;
}

export function variableSources({ variableFiles, variables }: Chosen): VariableSource[] {
  return [
    ...variableFiles.map((path) => ({ kind: 'file' as const, path })),
    ...[...variables].map(([name, text]) => ({ kind: 'entered' as const, name, text })),
  ];
}

function merged(entries: ChoicesRequest['variables'], old: ReadonlyMap<string, string>): Map<string, string> {
  return new Map(entries.map(({ name, text }) => [name, text ?? old.get(name) ?? '']));
}

function checkSettingName(name: string): void {
  const refusal = (detail: string): Refusal => new Refusal(error('Invalid environment setting', detail));
  if (!/^[A-Za-z_]\w*$/.test(name)) throw refusal(`"${name}" is not a name. Use letters, digits and underscores.`);
  // These decide which workspace it is, and so cannot depend on it.
  if (name === 'TF_WORKSPACE' || name === 'TF_DATA_DIR') throw refusal(`${name} cannot be set for one workspace.`);
}

export class ChosenByWorkspace {
  readonly #folder: string;
  readonly #store: Store;
  readonly #known = new Map<string, Chosen>();

  constructor(folder: string, store: Store) {
    this.#folder = folder;
    this.#store = store;
  }

  async get(workspace: string): Promise<Chosen> {
    const known = this.#known.get(workspace);
    if (known) return known;
    const stored = await this.#store('readChoices', { folder: this.#folder, workspace }).catch(() => undefined);
    const chosen = {
      variableFiles: stored?.variableFiles ?? [],
      variables: new Map(stored?.variables),
      environment: new Map(stored?.environment),
    };
    this.#known.set(workspace, chosen);
    return chosen;
  }

  async set(request: ChoicesRequest, root: Module): Promise<void> {
    const { workspace, variableFiles } = request;
    for (const { name } of request.environment) checkSettingName(name);
    const old = await this.get(workspace);
    const variables = merged(request.variables, old.variables);
    const environment = merged(request.environment, old.environment);
    this.#known.set(workspace, { variableFiles, variables, environment });
    const choices = {
      variableFiles,
      variables: [...variables].filter(([name]) => !isSecretVariable(root, name)),
      environment: [...environment].filter(([name]) => isStoredSetting(name)),
    };
    await this.#store('saveChoices', { folder: this.#folder, workspace, choices });
  }
}
