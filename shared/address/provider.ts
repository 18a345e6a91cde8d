import { inModule, printKey, printModulePath, type InstanceKey, type ModulePath } from './instance.ts';

export interface ProviderAddress {
  readonly host: string;
  readonly namespace: string;
  readonly type: string;
}

/** One `provider` block, written or implied, and which of its `for_each` instances. */
export interface ProviderConfigAddress {
  readonly module: ModulePath;
  readonly provider: ProviderAddress;
  readonly alias?: string;
  readonly key: InstanceKey;
}

export const OPENTOFU_REGISTRY = 'registry.opentofu.org';
export const TERRAFORM_REGISTRY = 'registry.terraform.io';
export const BUILT_IN_PROVIDER: ProviderAddress = { host: 'terraform.io', namespace: 'builtin', type: 'terraform' };

export function printProvider({ host, namespace, type }: ProviderAddress): string {
  return `${host}/${namespace}/${type}`;
}

export function sameProvider(left: ProviderAddress, right: ProviderAddress): boolean {
  return left.host === right.host && left.namespace === right.namespace && left.type === right.type;
}

/** As state files write it: `module.a.provider["host/namespace/type"].alias["key"]`. */
export function printProviderConfig({ module, provider, alias, key }: ProviderConfigAddress): string {
  const name = `provider["${printProvider(provider)}"]${alias === undefined ? '' : `.${alias}`}`;
  return inModule(printModulePath(module), name + printKey(key));
}

const NAME_PART = /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u;
const HOST = /^[\p{L}\p{N}]([\p{L}\p{N}.-]*[\p{L}\p{N}])?(:\d{1,5})?$/u;

/** Reads `type`, `namespace/type` or `host/namespace/type`; undefined if it is none of them. */
export function parseProviderSource(source: string, defaultHost: string): ProviderAddress | undefined {
  const parts = source.toLowerCase().split('/');
  const [type = '', namespace = 'hashicorp', host = defaultHost] = parts.toReversed();
  const valid = parts.length <= 3 && NAME_PART.test(type) && NAME_PART.test(namespace) && HOST.test(host);
  return valid ? { host: host.replace(/:443$/, ''), namespace, type } : undefined;
}
