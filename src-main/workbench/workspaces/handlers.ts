import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Handlers } from '../../../shared/api/channel.ts';
import { isStoredSetting, type Choices, type workspaceChannels } from '../../../shared/api/workspaces.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { withStorage } from '../../backends/open.ts';
import { listWorkspaces, type Storage } from '../../backends/storage.ts';
import { createWorkspace, selectWorkspace } from '../../operations/state/workspaces.ts';
import { automaticVariableFiles } from '../../operations/variables.ts';
import type { Services } from '../handlers.ts';
import type { Project } from '../project.ts';
import { isSecretVariable } from './chosen.ts';

const SEARCH_DEPTH = 2;

/** Variable files in the project's folder and a little below it, other than those that are always read. */
function optionalVariableFiles({ folder, documents }: Project): string[] {
  function search(prefix: string, depth: number): string[] {
    if (!documents.files.list(prefix || '.')) return [];
    return readdirSync(resolve(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
      if (!entry.isDirectory()) return /\.tfvars(\.json)?$/.test(entry.name) ? [prefix + entry.name] : [];
      const enter = depth < SEARCH_DEPTH && !/^\.|^node_modules$/.test(entry.name);
      return enter ? search(`${prefix}${entry.name}/`, depth + 1) : [];
    });
  }
  const automatic = automaticVariableFiles(documents.files);
  return search('', 0).filter((file) => !automatic.includes(file));
}

async function readChoices(project: Project): Promise<Choices> {
  const { loaded } = await project.current();
  const chosen = await project.chosen.get(loaded.workspace);
  const root = loaded.configuration.root.module;
  const files = new Set([...chosen.variableFiles, ...optionalVariableFiles(project)]);
  return {
    variableFiles: [...files].sort().map((file) => ({ file, chosen: chosen.variableFiles.includes(file) })),
    variables: [...root.variables.values()].map(({ name, description, default: fallback }) => {
      const secret = isSecretVariable(root, name);
      const missing = !fallback && !loaded.variables.has(name);
      const text = secret ? undefined : chosen.variables.get(name);
      return { name, description, secret, missing, entered: chosen.variables.has(name), text };
    }),
    environment: [...chosen.environment].map(([name, text]) => ({
      name,
      text: isStoredSetting(name) ? text : undefined,
    })),
  };
}

export function workspaceHandlers(project: Project, { occupation }: Services): Handlers<typeof workspaceChannels> {
  async function inStorage<Result>(work: (storage: Storage) => Promise<Result>): Promise<Result> {
    project.requireTrust();
    return withStorage((await project.settle()).loaded, {}, work);
  }

  /** The other variable files that come with it are the person's choice, and no outside change. */
  async function switchInputs(work: () => Promise<unknown>): Promise<void> {
    const release = occupation.take('The workspace is being changed');
    try {
      await work();
      await project.reloadAsOwnChange();
    } finally {
      release();
    }
  }

  return {
    listWorkspaces: () => inStorage(listWorkspaces),
    selectWorkspace: ({ name }) => switchInputs(() => inStorage((storage) => selectWorkspace(storage, name))),
    createWorkspace: ({ name }) =>
      switchInputs(() => inStorage((storage) => createWorkspace(storage, name, { lock: true, lockTimeoutMs: 0 }))),
    readChoices: () => readChoices(project),
    async setChoices(request) {
      const offered = (await readChoices(project)).variableFiles.map(({ file }) => file);
      const foreign = request.variableFiles.find((file) => !offered.includes(file));
      if (foreign !== undefined)
        throw new Refusal(error('No such variable file', `${foreign} is not in this project.`));
      const { root } = await project.configuration();
      await switchInputs(() => project.chosen.set(request, root.module));
    },
  };
}
