// Installs modules as the loader comes upon their calls. A failed fetch leaves the copy that was there.
import { cp } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { error, messageOf } from '../../../shared/diagnostic.ts';
import { Limiter } from '../../../shared/limiter.ts';
import type { ModuleLocation, ModuleLocator, ModuleRequest } from '../../engine/config/source.ts';
import { loadCliConfig } from '../cli-config/load.ts';
import { PARALLEL_DOWNLOADS, type InstallOptions, type InstallPlace, type InstallStage } from '../context.ts';
import type { Registries } from '../network/registries.ts';
import { projectRegistry } from '../project-registry.ts';
import { moveIntoPlace, withStaging } from '../staging.ts';
import { locationOf, sourceOf } from './installed.ts';
import { localFolder } from './local-folder.ts';
import { moduleKey, modulesFolder, readManifest, staleness, writeManifest, type ModuleRecord } from './manifest.ts';
import { printModuleSource, withoutSecrets, type RegistrySource, type RemoteSource } from './source.ts';

class ModuleInstaller {
  readonly #place: InstallPlace;
  readonly #options: InstallOptions;
  readonly #registry: string;
  readonly #records: Map<string, ModuleRecord>;
  /** The folder into which each package was first fetched in this run, by address. */
  readonly #fetched = new Map<string, Promise<string>>();
  readonly #installedNow = new Set<string>();
  readonly #downloads = new Limiter(PARALLEL_DOWNLOADS);
  readonly #writes = new Limiter(1);
  #unsaved = false;
  #registries: Promise<Registries> | undefined;

  constructor(place: InstallPlace, options: InstallOptions) {
    this.#place = place;
    this.#options = options;
    this.#registry = projectRegistry(place.folder);
    this.#records = readManifest(place.dataDir);
  }

  /** Changes that come while one write is under way share the next. */
  #save(): Promise<void> {
    this.#unsaved = true;
    return this.#writes.run(async () => {
      if (!this.#unsaved) return;
      this.#unsaved = false;
      await writeManifest(this.#place.dataDir, this.#records);
    });
  }

  /** The calls inside a module that is replaced have to be installed again too. */
  async #forget(key: string): Promise<void> {
    if (!this.#records.delete(key)) return;
    for (const other of this.#records.keys()) if (other.startsWith(`${key}.`)) this.#records.delete(other);
    await this.#save();
  }

  async #record(record: ModuleRecord): Promise<ModuleLocation> {
    this.#records.set(record.Key, record);
    await this.#save();
    return locationOf(record);
  }

  #connect(): Promise<Registries> {
    const { environment } = this.#place;
    return (this.#registries ??= import('../network/registries.ts').then(
      ({ Registries }) => new Registries(environment, loadCliConfig(environment), this.#options.signal),
    ));
  }

  /** As OpenTofu records it, which decides `path.module`: absolute only if `TF_DATA_DIR` is. */
  #recordedFolder(absolute: string): string {
    const { folder, environment } = this.#place;
    return (isAbsolute(environment.TF_DATA_DIR ?? '') ? absolute : relative(folder, absolute)).replaceAll(sep, '/');
  }

  /** Returns the folder of the module itself. Many calls of one package cost one download. */
  async #fetch(
    key: string,
    { address, subfolder }: RemoteSource,
    report: (stage: InstallStage) => void,
  ): Promise<string> {
    const { dataDir, environment } = this.#place;
    const [{ http }, { fetchModulePackage, findSubfolder }] = await Promise.all([
      this.#connect(),
      import('./fetch.ts'),
    ]);
    const home = join(modulesFolder(dataDir), key);
    const earlier = this.#fetched.get(address);
    const placing = withStaging(modulesFolder(dataDir), async (staging) => {
      const target = join(staging, 'package');
      const progress = (received: number, total?: number): void => report({ stage: 'progress', received, total });
      const fetch = { target, staging, environment, http, progress, signal: this.#options.signal };
      const original = await earlier?.catch(() => undefined);
      if (original === undefined) await this.#downloads.run(() => fetchModulePackage(address, fetch));
      else await cp(original, target, { recursive: true, verbatimSymlinks: true });
      const inside = findSubfolder(target, subfolder);
      await this.#forget(key);
      await moveIntoPlace(target, home, staging);
      return inside;
    });
    if (!earlier)
      this.#fetched.set(
        address,
        placing.then(() => home),
      );
    // Whoever waits for this one fetches for itself after a failure.
    this.#fetched.get(address)?.catch(() => undefined);
    return posix.join(this.#recordedFolder(home), await placing);
  }

  async #install(request: ModuleRequest, source: RegistrySource | RemoteSource): Promise<ModuleLocation> {
    const key = moduleKey(request);
    const written = printModuleSource(source, this.#registry);
    const { source: remote, version } =
      source.kind === 'remote'
        ? { source, version: undefined }
        : await (
            await import('./registry.ts')
          ).resolveModule(source, request.versionConstraint ?? '', await this.#connect());
    const report = (stage: InstallStage): void =>
      this.#options.observe?.({ subject: 'module', name: key, version, ...stage });
    report({ stage: 'started', origin: withoutSecrets(written) });
    const folder = await this.#fetch(key, remote, report);
    this.#installedNow.add(key);
    report({ stage: 'installed', note: `in ${folder}` });
    return this.#record({ Key: key, Source: written, ...(version && { Version: version }), Dir: folder });
  }

  async #locate(request: ModuleRequest): Promise<ModuleLocation> {
    const source = sourceOf(request);
    if ('problem' in source) return source;
    const key = moduleKey(request);
    const record = this.#records.get(key);
    if (source.kind === 'local') {
      const local = {
        Key: key,
        Source: printModuleSource(source, this.#registry),
        Dir: localFolder(this.#place.folder, request.callerFolder, source.path),
      };
      if (record?.Source === local.Source && record.Dir === local.Dir) return locationOf(local);
      await this.#forget(key);
      return this.#record(local);
    }
    const mayKeep = !this.#options.upgrade || this.#installedNow.has(key);
    if (!record || !mayKeep || staleness(record, source, request, this.#place.folder) !== undefined) {
      return this.#install(request, source);
    }
    this.#options.observe?.({ subject: 'module', name: key, version: record.Version, stage: 'reused' });
    return locationOf(record);
  }

  async locate(request: ModuleRequest): Promise<ModuleLocation> {
    const { signal } = this.#options;
    try {
      // The key names a folder. For a test's helper module, it holds the name of the test file.
      if (/^\.*$|[/\\]/.test(moduleKey(request))) throw new Error('its name is not valid');
      signal?.throwIfAborted();
      return await this.#locate(request);
    } catch (thrown) {
      const reason = signal?.aborted ? 'interrupted' : withoutSecrets(messageOf(thrown)).replace(/\.$/, '');
      const detail = `The module "${moduleKey(request)}" (${withoutSecrets(request.source)}): ${reason}.`;
      return { problem: error('Module cannot be installed', detail, request.range) };
    }
  }
}

/** Keeps `modules.json` up to date as it goes. Failures come back as the locations' problems. */
export function moduleInstaller(place: InstallPlace, options: InstallOptions = {}): ModuleLocator {
  const installer = new ModuleInstaller(place, options);
  return (request) => installer.locate(request);
}
