// Where packages lie in `.terraform/providers`, in the plugin cache and in mirrors: all have the same layout.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ProviderAddress } from '../../../shared/address/provider.ts';
import { printVersion, type Version } from '../../../shared/versions.ts';
import { isFolder } from '../../system/files.ts';
import { platformName, type Platform } from './platform.ts';

/** One build of one version. */
export interface PackageId {
  readonly provider: ProviderAddress;
  readonly version: Version;
  readonly platform: Platform;
}

export function installFolder(dataDir: string): string {
  return join(dataDir, 'providers');
}

export function providerFolder(base: string, { host, namespace, type }: ProviderAddress): string {
  return join(base, host, namespace, type);
}

export function packageFolder(base: string, { provider, version, platform }: PackageId): string {
  return join(providerFolder(base, provider), printVersion(version), platformName(platform));
}

export function archiveName({ provider, version, platform }: PackageId): string {
  return `terraform-provider-${provider.type}_${printVersion(version)}_${platformName(platform)}.zip`;
}

/** The first file named `terraform-provider-TYPE`, alone or followed by `_` or `.`. Throws if there is none. */
export function findExecutable(folder: string, { type }: ProviderAddress): string {
  const stem = `terraform-provider-${type}`;
  const names = isFolder(folder) ? readdirSync(folder).sort() : [];
  const found = names.find((name) => name.split(/[_.]/)[0] === stem && !isFolder(join(folder, name)));
  if (found === undefined) throw new Error(`the package has no program named ${stem}`);
  return join(folder, found);
}
