import { flagOf, numberOf } from '../setting-values.ts';
import type { Settings } from '../settings.ts';

export const AZURE_SHAPE = {
  storage_account_name: 'string',
  container_name: 'string',
  key: 'string',
  snapshot: 'bool',
  timeout_seconds: 'number',
  environment: 'string',
  metadata_host: 'string',
  access_key: 'string',
  sas_token: 'string',
  use_azuread_auth: 'bool',
  resource_group_name: 'string',
  subscription_id: 'string',
  tenant_id: 'string',
  client_id: 'string',
  client_id_file_path: 'string',
  client_secret: 'string',
  client_secret_file_path: 'string',
  client_certificate: 'string',
  client_certificate_path: 'string',
  client_certificate_password: 'string',
  use_oidc: 'bool',
  oidc_token: 'string',
  oidc_token_file_path: 'string',
  oidc_request_url: 'string',
  oidc_request_token: 'string',
  use_aks_workload_identity: 'bool',
  use_msi: 'bool',
  use_cli: 'bool',
  // OpenTofu accepts these two and no longer uses them.
  endpoint: 'string',
  msi_endpoint: 'string',
} as const;

export type AzureSettings = Settings<typeof AZURE_SHAPE>;

const WITHOUT_VARIABLE = new Set(['storage_account_name', 'container_name', 'key', 'resource_group_name']);

/** Each setting that is not given comes from its `ARM_` variable. */
export function withEnvironment(given: AzureSettings, environment: NodeJS.ProcessEnv): AzureSettings {
  const defaults = Object.entries(AZURE_SHAPE).map(([name, kind]) => {
    const variable = name === 'use_azuread_auth' ? 'ARM_USE_AZUREAD' : `ARM_${name.toUpperCase()}`;
    const text = WITHOUT_VARIABLE.has(name) ? undefined : environment[variable] || undefined;
    if (kind === 'string') return [name, text];
    return [name, kind === 'bool' ? flagOf(text) : numberOf(text, variable)];
  });
  return { ...(Object.fromEntries(defaults) as AzureSettings), ...given };
}
