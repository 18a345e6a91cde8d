// Puts one package into `.terraform/providers`: kept if it is there, else from the plugin cache, else from a source.
import { resolve } from 'node:path';
import { printProvider } from '../../../shared/address/provider.ts';
import { warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { isFolder } from '../../system/files.ts';
import type { CliConfig } from '../cli-config/load.ts';
import type { InstallOptions, InstallPlace } from '../context.ts';
import { linkIntoPlace, moveIntoPlace, withStaging } from '../staging.ts';
import { fetchPackage, reporterFor } from './fetch-package.ts';
import { hashOfFolder } from './hashes.ts';
import { findExecutable, installFolder, packageFolder, type PackageId } from './layout.ts';
import { withPackageLock } from './package-lock.ts';
import type { Sources } from './sources.ts';

export interface Installation {
  readonly place: InstallPlace;
  readonly config: CliConfig;
  readonly sources: Sources;
  readonly options: InstallOptions;
  readonly diagnostics: Diagnostic[];
}

/** Undefined if nothing readable is there. */
async function hashIfPresent(folder: string, { environment }: InstallPlace): Promise<string | undefined> {
  return isFolder(folder) ? hashOfFolder(folder, environment).catch(() => undefined) : undefined;
}

/** Fetches into the layout at `base`, and returns the hashes to record. */
async function fetchInto(
  base: string,
  id: PackageId,
  locked: readonly string[],
  installation: Installation,
): Promise<readonly string[]> {
  const { place, sources, options, diagnostics } = installation;
  const offer = await sources.offer(id);
  const target = packageFolder(base, id);
  const { recorded } = await withStaging(base, async (staging) => {
    const fetched = await fetchPackage(id, offer, { ...options, environment: place.environment, staging, locked });
    if (offer.kind === 'folder') await linkIntoPlace(fetched.folder, target, staging);
    // Another project may be running the copy that is there.
    else if ((await hashIfPresent(target, place)) !== fetched.hash)
      await moveIntoPlace(fetched.folder, target, staging);
    return fetched;
  });
  const { note, warning: caution } = offer.vouching;
  if (caution) diagnostics.push(warning(`Check the provider ${printProvider(id.provider)}`, caution));
  reporterFor(id, options)({ stage: 'installed', note });
  return recorded;
}

async function throughCache(
  cache: string,
  id: PackageId,
  locked: readonly string[],
  installation: Installation,
): Promise<readonly string[]> {
  const { place, config, options } = installation;
  const cached = packageFolder(cache, id);
  const usable = async (): Promise<string[] | undefined> => {
    const hash = await hashIfPresent(cached, place);
    // Without a lock entry only the source can vouch for it, and only the source knows other platforms' hashes.
    if (hash === undefined || !(locked.length > 0 ? locked.includes(hash) : config.cacheMayBreakLockFile))
      return undefined;
    findExecutable(cached, id.provider);
    reporterFor(id, options)({ stage: 'installed', note: 'from the plugin cache' });
    return [hash];
  };
  // A match with the lock file shows that the copy is whole, so a cache that is only read needs no lock.
  const recorded =
    (locked.length > 0 ? await usable() : undefined) ??
    (await withPackageLock(
      cached,
      options.signal,
      async () => (await usable()) ?? fetchInto(cache, id, locked, installation),
    ));
  const base = installFolder(place.dataDir);
  await withStaging(base, (staging) => linkIntoPlace(cached, packageFolder(base, id), staging));
  return recorded;
}

/** `locked` are the lock file's hashes for this version. Returns the hashes to add to them. */
export async function installPackage(
  id: PackageId,
  locked: readonly string[],
  installation: Installation,
): Promise<readonly string[]> {
  const { place, config, options } = installation;
  const base = installFolder(place.dataDir);
  const present = locked.length > 0 ? await hashIfPresent(packageFolder(base, id), place) : undefined;
  if (present !== undefined && locked.includes(present)) {
    reporterFor(id, options)({ stage: 'reused' });
    return [];
  }
  if (config.pluginCache === undefined) return fetchInto(base, id, locked, installation);
  return throughCache(resolve(place.folder, config.pluginCache), id, locked, installation);
}
