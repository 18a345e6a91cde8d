// The `cloud` block: one remote workspace by name, or all that have some tags. Local and remote names are the same.
import { DEFAULT_WORKSPACE, impossibleStore, invalidSetting, type BackendType } from '../backend.ts';
import { required } from '../setting-values.ts';
import { connectCloud } from './api.ts';
import { cloudStore } from './store.ts';
import { deleteWorkspace, ensureWorkspace, workspaceNames } from './workspaces.ts';

const shape = {
  hostname: 'string',
  organization: 'string',
  token: 'string',
  workspaces: { name: 'string', project: 'string', tags: 'set' },
} as const;

export const backendType: BackendType<typeof shape> = {
  shape,

  async open({ hostname, organization, token, workspaces = {} }, context) {
    const { environment } = context;
    const tags = workspaces.tags?.length ? workspaces.tags : undefined;
    const name = workspaces.name || (tags ? undefined : environment.TF_WORKSPACE);
    if (!name === !tags) throw invalidSetting('The "workspaces" block needs either "name" or "tags".');
    const placement = { tags, project: workspaces.project || environment.TF_CLOUD_PROJECT };
    const account = {
      hostname: hostname || environment.TF_CLOUD_HOSTNAME,
      organization: required(
        organization || environment.TF_CLOUD_ORGANIZATION,
        'organization',
        'TF_CLOUD_ORGANIZATION',
      ),
      token,
    };
    const api = await connectCloud(account, context);

    return {
      namedWorkspaces: !name,
      prepare: () => (name ? ensureWorkspace(api, name, placement) : Promise.resolve()),
      workspaces: () => (name ? Promise.resolve([name]) : workspaceNames(api, placement)),
      createWorkspace: (workspace) => ensureWorkspace(api, workspace, placement),
      deleteWorkspace: (workspace) => deleteWorkspace(api, workspace),

      store(workspace) {
        if (name ? workspace === name : workspace !== DEFAULT_WORKSPACE) return cloudStore(api, workspace, environment);
        const advice = name
          ? `It names "${name}": run "groundplan init".`
          : 'Select or make a workspace with a name of its own.';
        return impossibleStore(api.hostname, `The cloud block has no workspace "${workspace}". ${advice}`);
      },

      close: () => api.close(),
    };
  },
};
