// Packages that are fetched and not installed: for their hashes (`providers lock`), or for a mirror.
import { tmpdir } from 'node:os';
import { printProvider } from '../../../shared/address/provider.ts';
import { refuseErrors, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { InstallMethod } from '../cli-config/installation.ts';
import { loadCliConfig } from '../cli-config/load.ts';
import type { InstallOptions, InstallPlace } from '../context.ts';
import { printLocks, readLockFile, writeLockFile, type Locks, type ProviderLock } from '../lock-file.ts';
import { withStaging } from '../staging.ts';
import { fetchPackage, reporterFor, type FetchedPackage } from './fetch-package.ts';
import type { PackageId } from './layout.ts';
import { addToMirror } from './mirror-folder.ts';
import { platformName, type Platform } from './platform.ts';
import { wantedProviders, type Requirement } from './requirements.ts';
import { forEachProvider, selectVersion, withHashes } from './selection.ts';
import { EVERY_PROVIDER, Sources } from './sources.ts';

export interface PlatformOptions extends InstallOptions {
  readonly platforms: readonly Platform[];
}

interface Errand {
  readonly method: InstallMethod;
  readonly stagingParent: string;
  /** Whether packages have to match the lock file. */
  readonly checksLock: boolean;
  readonly use?: (id: PackageId, fetched: FetchedPackage) => Promise<void>;
}

const FROM_REGISTRY: InstallMethod = { kind: 'direct', ...EVERY_PROVIDER };

/** Returns the providers' lock entries with the hashes of all the platforms. */
async function fetchAll(
  place: InstallPlace,
  requirements: Iterable<Requirement>,
  options: PlatformOptions,
  { method, stagingParent, checksLock, use }: Errand,
): Promise<{ readonly locks: Locks; readonly warnings: readonly Diagnostic[] }> {
  const config = loadCliConfig(place.environment);
  const sources = new Sources(place, config, [method], options.signal);
  const before = readLockFile(place.folder);
  const locks = new Map<string, ProviderLock>();
  const diagnostics = [...config.warnings];
  const failure = { summary: 'Provider cannot be fetched', diagnostics, signal: options.signal };
  await forEachProvider(wantedProviders(requirements).values(), failure, async (wanted) => {
    const name = printProvider(wanted.provider);
    let lock = await selectVersion(wanted, before, { sources, diagnostics });
    // A lock file with a registry's list covers every platform. One made from a mirror has only those that it saw.
    const locked = checksLock && lock.hashes.some((hash) => hash.startsWith('zh:')) ? lock.hashes : [];
    for (const platform of options.platforms) {
      const id = { provider: lock.provider, version: lock.version, platform };
      const offer = await sources.offer(id);
      await withStaging(stagingParent, async (staging) => {
        const fetched = await fetchPackage(id, offer, { ...options, environment: place.environment, staging, locked });
        await use?.(id, fetched);
        lock = withHashes(lock, fetched.recorded);
      });
      if (offer.vouching.warning) diagnostics.push(warning(`Check the provider ${name}`, offer.vouching.warning));
      reporterFor(id, options)({ stage: 'installed', note: `for ${platformName(platform)}, ${offer.vouching.note}` });
    }
    locks.set(name, lock);
  });
  refuseErrors(diagnostics);
  return { locks, warnings: diagnostics };
}

/** Asks each provider's own registry unless `mirror` is given: only the registry has signed hashes. */
export async function lockPlatforms(
  place: InstallPlace,
  requirements: Iterable<Requirement>,
  options: PlatformOptions & { readonly mirror?: InstallMethod },
): Promise<{ readonly changed: boolean; readonly warnings: readonly Diagnostic[] }> {
  const errand = { method: options.mirror ?? FROM_REGISTRY, stagingParent: tmpdir(), checksLock: false };
  const { locks, warnings } = await fetchAll(place, requirements, options, errand);
  const before = readLockFile(place.folder);
  const after = new Map([...before, ...locks]);
  const changed = printLocks(before) !== printLocks(after);
  if (changed) await writeLockFile(place.folder, after);
  return { changed, warnings };
}

/** Adds to a folder that serves as a filesystem mirror, and behind a web server as a network mirror. Returns warnings. */
export async function mirrorProviders(
  place: InstallPlace,
  requirements: Iterable<Requirement>,
  target: string,
  options: PlatformOptions,
): Promise<readonly Diagnostic[]> {
  const use = (id: PackageId, fetched: FetchedPackage): Promise<void> => addToMirror(target, id, fetched);
  const errand = { method: FROM_REGISTRY, stagingParent: target, checksLock: true, use };
  return (await fetchAll(place, requirements, options, errand)).warnings;
}
