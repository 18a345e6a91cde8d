// The addresses of an Azure cloud: a well-known one, or the one that a metadata host describes.
import { invalidSetting } from '../backend.ts';
import { asList, asObject, asText } from '../format/fields.ts';
import { jsonOf, type Send } from '../http-client.ts';
import type { AzureSettings } from './settings.ts';

export interface AzureCloud {
  readonly storageSuffix: string;
  readonly login: string;
  readonly management: string;
  readonly managementAudience?: string;
}

const PUBLIC = {
  storageSuffix: 'core.windows.net',
  login: 'https://login.microsoftonline.com',
  management: 'https://management.azure.com',
};
const GOVERNMENT = {
  storageSuffix: 'core.usgovcloudapi.net',
  login: 'https://login.microsoftonline.us',
  management: 'https://management.usgovcloudapi.net',
};
const CHINA = {
  storageSuffix: 'core.chinacloudapi.cn',
  login: 'https://login.chinacloudapi.cn',
  management: 'https://management.chinacloudapi.cn',
};
const CLOUDS = new Map<string, AzureCloud>([
  ...['public', 'global', 'canary'].map((name) => [name, PUBLIC] as const),
  ...['usgovernment', 'usgovernmentl4', 'usgovernmentl5', 'dod'].map((name) => [name, GOVERNMENT] as const),
  ['china', CHINA],
]);

export async function findCloud({ metadata_host: host, environment }: AzureSettings, send: Send): Promise<AzureCloud> {
  if (!host) {
    const known = CLOUDS.get(environment || 'public');
    if (!known) throw invalidSetting(`"environment" has to be public, usgovernment or china, not "${environment}".`);
    return known;
  }
  const described = jsonOf(
    await send({ method: 'GET', url: new URL(`https://${host}/metadata/endpoints?api-version=2023-11-01`) }),
  );
  const authentication = asObject(described.authentication, '"authentication"');
  return {
    storageSuffix: asText(asObject(described.suffixes, '"suffixes"').storage, 'the storage suffix'),
    login: asText(authentication.loginEndpoint, '"loginEndpoint"'),
    management: asText(described.resourceManager, '"resourceManager"'),
    managementAudience: asText(asList(authentication.audiences, '"audiences"')[0], 'the audience'),
  };
}
