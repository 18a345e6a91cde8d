// A folder of providers: zip files beside each other (packed), or a folder for each version and platform (unpacked).
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ProviderAddress } from '../../../shared/address/provider.ts';
import { parseVersion, printVersion, type Version } from '../../../shared/versions.ts';
import { isFolder } from '../../system/files.ts';
import { archiveName } from './layout.ts';
import { platformName } from './platform.ts';
import type { ProviderSource, Vouching } from './source.ts';

const UNSIGNED: Vouching = { expected: [], trusted: [], note: 'from a local mirror' };

function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

/** Addresses ignore case, and people name folders as publishers spell themselves: `DataDog/datadog`. */
function foldersOf(base: string, { host, namespace, type }: ProviderAddress): string[] {
  const inside = (folders: readonly string[], part: string): string[] =>
    folders.flatMap((folder) =>
      namesIn(folder).flatMap((name) => (name.toLowerCase() === part ? join(folder, name) : [])),
    );
  return [host, namespace, type].reduce(inside, [base]);
}

function versionOf(name: string): Version | undefined {
  return parseVersion(/^terraform-provider-[^_]+_([^_]+)_[^_]+_[^_]+\.zip$/i.exec(name)?.[1] ?? name);
}

export function mirroredVersions(base: string, provider: ProviderAddress): Version[] {
  return foldersOf(base, provider).flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const isEmptyFolder = !name.endsWith('.zip') && namesIn(join(folder, name)).length === 0;
      return isEmptyFolder ? [] : (versionOf(name) ?? []);
    }),
  );
}

export function filesystemMirror(base: string): ProviderSource {
  return {
    describe: () => base,
    async list(provider) {
      if (!isFolder(base)) throw new Error(`the mirror ${base} is not a folder`);
      return { versions: mirroredVersions(base, provider), warnings: [] };
    },
    async offer(id) {
      const common = { origin: base, vouching: UNSIGNED };
      for (const folder of foldersOf(base, id.provider)) {
        const versions = namesIn(folder).filter((name) => {
          const version = parseVersion(name);
          return version && printVersion(version) === printVersion(id.version);
        });
        const unpacked = versions.map((name) => join(folder, name, platformName(id.platform))).find(isFolder);
        if (unpacked !== undefined) return { kind: 'folder', path: unpacked, ...common };
        const archive = join(folder, archiveName(id));
        if (existsSync(archive)) return { kind: 'archive', path: archive, ...common };
      }
      return undefined;
    },
  };
}
