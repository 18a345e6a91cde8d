// The `remote` backend: one remote workspace that stands for "default", or all whose names have a prefix.
import { DEFAULT_WORKSPACE, impossibleStore, invalidSetting, type BackendType } from '../backend.ts';
import { required } from '../setting-values.ts';
import { connectCloud } from './api.ts';
import { cloudStore } from './store.ts';
import { deleteWorkspace, ensureWorkspace, workspaceNames } from './workspaces.ts';

const shape = {
  hostname: 'string',
  organization: 'string',
  token: 'string',
  workspaces: { name: 'string', prefix: 'string' },
} as const;

export const backendType: BackendType<typeof shape> = {
  shape,

  async open({ hostname, organization, token, workspaces: { name, prefix = '' } = {} }, context) {
    if (!name === !prefix) throw invalidSetting('The "workspaces" block needs either "name" or "prefix".');
    const api = await connectCloud({ hostname, organization: required(organization, 'organization'), token }, context);

    return {
      namedWorkspaces: !name,
      prepare: () => (name ? ensureWorkspace(api, name, {}) : Promise.resolve()),
      createWorkspace: (workspace) => ensureWorkspace(api, prefix + workspace, {}),
      deleteWorkspace: (workspace) => deleteWorkspace(api, prefix + workspace),

      async workspaces() {
        if (name) return [DEFAULT_WORKSPACE];
        const names = await workspaceNames(api, { search: prefix });
        return names.filter((found) => found.startsWith(prefix)).map((found) => found.slice(prefix.length));
      },

      store(workspace) {
        if (Boolean(name) === (workspace === DEFAULT_WORKSPACE))
          return cloudStore(api, name || prefix + workspace, context.environment);
        const rule = name
          ? 'With "name" it has the "default" workspace only.'
          : 'With "prefix" each workspace needs a name of its own.';
        return impossibleStore(api.hostname, `The "remote" backend has no workspace "${workspace}". ${rule}`);
      },

      close: () => api.close(),
    };
  },
};
