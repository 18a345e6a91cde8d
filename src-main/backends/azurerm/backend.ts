// State in Azure Blob Storage.
import {
  AnonymousCredential,
  ContainerClient,
  StorageSharedKeyCredential,
  type StoragePipelineOptions,
} from '@azure/storage-blob';
import { closeAgents, createAgents } from '../../system/agents.ts';
import { DEFAULT_WORKSPACE, withDefaultFirst, type BackendType } from '../backend.ts';
import { httpSender } from '../http-client.ts';
import { required } from '../setting-values.ts';
import { findCloud } from './cloud.ts';
import { AZURE_SHAPE, withEnvironment } from './settings.ts';
import type { AzureAccess } from './sign-in.ts';
import { blobStore } from './store.ts';

async function openContainer(access: AzureAccess, account: string, url: string): Promise<ContainerClient> {
  const { access_key: key, sas_token: signature, use_azuread_auth: useEntra } = access.settings;
  // The SDK hands options that it does not know on to its HTTP pipeline.
  const options: StoragePipelineOptions & { readonly agent: unknown } = { agent: access.agents.httpsAgent };
  if (key) return new ContainerClient(url, new StorageSharedKeyCredential(account, key), options);
  if (signature)
    return new ContainerClient(`${url}?${signature.replace(/^\?/, '')}`, new AnonymousCredential(), options);
  const { entraCredential, fetchAccountKey } = await import('./sign-in.ts');
  if (useEntra) return new ContainerClient(url, entraCredential(access), options);
  return new ContainerClient(
    url,
    new StorageSharedKeyCredential(account, await fetchAccountKey(access, account)),
    options,
  );
}

export const backendType: BackendType<typeof AZURE_SHAPE> = {
  shape: AZURE_SHAPE,

  async open(given, context) {
    const settings = withEnvironment(given, context.environment);
    const account = required(settings.storage_account_name, 'storage_account_name');
    const containerName = required(settings.container_name, 'container_name');
    const key = required(settings.key, 'key');
    const agents = createAgents(context.environment);
    const send = httpSender(agents);
    const cloud = await findCloud(settings, send);
    const url = `https://${account}.blob.${cloud.storageSuffix}/${containerName}`;
    const container = await openContainer({ settings, context, cloud, agents, send }, account, url);
    const prefix = `${key}env:`;
    const nameOf = (workspace: string): string => (workspace === DEFAULT_WORKSPACE ? key : prefix + workspace);
    const options = { snapshot: settings.snapshot ?? false, timeoutMs: (settings.timeout_seconds ?? 300) * 1000 };

    return {
      namedWorkspaces: true,
      store: (workspace) =>
        blobStore(container.getBlockBlobClient(nameOf(workspace)), `${url}/${nameOf(workspace)}`, options),

      async workspaces() {
        const names: string[] = [];
        for await (const { name } of container.listBlobsFlat({ prefix })) names.push(name.slice(prefix.length));
        return withDefaultFirst(names.filter((name) => !name.includes('/')));
      },

      async deleteWorkspace(name) {
        await container.getBlobClient(nameOf(name)).deleteIfExists({ deleteSnapshots: 'include' });
      },

      close: () => closeAgents(agents),
    };
  },
};
