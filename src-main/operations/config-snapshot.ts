// All that loading a configuration read, so that it can be loaded again without the folder.
import { printModulePath } from '../../shared/address/instance.ts';
import { error } from '../../shared/diagnostic.ts';
import type { ConfigFiles, ModuleLocation, ModuleLocator } from '../engine/config/source.ts';

type FoundModule = Extract<ModuleLocation, { readonly folder: string }>;

export interface ConfigSnapshot {
  readonly texts: ReadonlyMap<string, string>;
  /** Only folders that exist, each with all of its names. */
  readonly folders: ReadonlyMap<string, readonly string[]>;
  /** By printed module path. */
  readonly modules: ReadonlyMap<string, FoundModule>;
}

export interface ConfigSource {
  readonly files: ConfigFiles;
  readonly locateModule: ModuleLocator;
}

/** The snapshot fills as the returned source is used. */
export function recordSource(source: ConfigSource): ConfigSource & { readonly snapshot: ConfigSnapshot } {
  const texts = new Map<string, string>();
  const folders = new Map<string, readonly string[]>();
  const modules = new Map<string, FoundModule>();
  return {
    snapshot: { texts, folders, modules },
    files: {
      list(folder) {
        const names = source.files.list(folder);
        if (names) folders.set(folder, names);
        return names;
      },
      read(file) {
        const text = source.files.read(file);
        if (typeof text === 'string') texts.set(file, text);
        return text;
      },
    },
    async locateModule(request) {
      const location = await source.locateModule(request);
      if ('folder' in location) modules.set(printModulePath(request.path), location);
      return location;
    },
  };
}

export function replaySource({ texts, folders, modules }: ConfigSnapshot): ConfigSource {
  const absent = (name: string) => error('Incomplete saved plan', `It does not hold ${name}.`);
  return {
    files: { list: (folder) => folders.get(folder), read: (file) => texts.get(file) ?? absent(file) },
    locateModule({ path }) {
      const name = printModulePath(path);
      return Promise.resolve(modules.get(name) ?? { problem: absent(name) });
    },
  };
}

/** Names of the files that were added, removed or edited between two loads. */
export function changedFiles(before: ConfigSnapshot, after: ConfigSnapshot): string[] {
  const names = new Set([...before.texts.keys(), ...after.texts.keys()]);
  return [...names].filter((name) => before.texts.get(name) !== after.texts.get(name)).sort();
}
