// Brings an offered package into a staging folder and checks it there, before anything can run it.
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { printProvider } from '../../../shared/address/provider.ts';
import { printVersion } from '../../../shared/versions.ts';
import { extractArchive } from '../archives.ts';
import type { InstallOptions, InstallStage } from '../context.ts';
import { LOCK_FILE } from '../lock-file.ts';
import { contentHash, digestOfFile, digestsOfFolder, hashOfFolder } from './hashes.ts';
import { findExecutable, type PackageId } from './layout.ts';
import type { Offer } from './source.ts';

export interface FetchedPackage {
  /** In the staging folder, unless the offer is an unpacked mirror's. */
  readonly folder: string;
  /** With its own `h1:` hash, which differs from the folder's if it has entries for folders. */
  readonly archive?: { readonly path: string; readonly hash: string };
  /** The `h1:` hash of `folder`. */
  readonly hash: string;
  /** Every hash that it has, in any scheme. */
  readonly actual: readonly string[];
  /** What a lock file should record. */
  readonly recorded: readonly string[];
}

export interface FetchSettings extends InstallOptions {
  readonly environment: NodeJS.ProcessEnv;
  readonly staging: string;
  /** From the lock file. The package has to match one of them, unless there are none. */
  readonly locked: readonly string[];
}

export function reporterFor(
  { provider, version }: PackageId,
  { observe }: InstallOptions,
): (stage: InstallStage) => void {
  return (stage) =>
    observe?.({ subject: 'provider', name: printProvider(provider), version: printVersion(version), ...stage });
}

function checkHashes(actual: readonly string[], allowed: readonly string[], where: string): void {
  if (allowed.length === 0 || allowed.some((hash) => actual.includes(hash))) return;
  throw new Error(`the package (${actual.join(', ')}) matches none of the hashes ${where}`);
}

async function unpack(id: PackageId, offer: Offer, settings: FetchSettings): Promise<Omit<FetchedPackage, 'recorded'>> {
  const { staging, environment, signal } = settings;
  if (offer.kind === 'folder') {
    const hash = await hashOfFolder(offer.path, environment);
    return { folder: offer.path, hash, actual: [hash] };
  }
  const report = reporterFor(id, settings);
  const archive = offer.kind === 'download' ? join(staging, 'package.zip') : offer.path;
  if (offer.kind === 'download')
    await offer.download(archive, (received, total) => report({ stage: 'progress', received, total }));
  const archiveHash = `zh:${await digestOfFile(archive)}`;
  // Where the archive's own hash decides, a wrong one is not even opened.
  const { expected } = offer.vouching;
  if (expected.every((hash) => hash.startsWith('zh:'))) checkHashes([archiveHash], expected, 'that its source gives');

  const folder = join(staging, 'package');
  const zipFolders = await extractArchive('zip', archive, folder, signal);
  // Zip files made on Windows have no permissions.
  await chmod(findExecutable(folder, id.provider), 0o755);
  const digests = await digestsOfFolder(folder, environment);
  const hash = contentHash(digests);
  const zip = { path: archive, hash: contentHash(digests, zipFolders) };
  return { folder, archive: zip, hash, actual: [...new Set([hash, zip.hash, archiveHash])] };
}

export async function fetchPackage(id: PackageId, offer: Offer, settings: FetchSettings): Promise<FetchedPackage> {
  reporterFor(id, settings)({ stage: 'started', origin: offer.origin });
  const fetched = await unpack(id, offer, settings);
  const { expected, trusted } = offer.vouching;
  checkHashes(fetched.actual, expected, 'that its source gives');
  const advice = 'if that file was made on another platform, add this one with "groundplan providers lock"';
  checkHashes(fetched.actual, settings.locked, `in ${LOCK_FILE}; ${advice}`);
  findExecutable(fetched.folder, id.provider);
  return {
    ...fetched,
    recorded: [fetched.hash, ...expected.filter((hash) => fetched.actual.includes(hash)), ...trusted],
  };
}
