import path from 'node:path';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import { parseFile } from '../../../shared/hcl/parse.ts';
import type { SourceFile } from '../../../shared/hcl/tree.ts';
import type { Module } from './model.ts';
import { configFilesAmong } from './module-files.ts';
import { decodeModule } from './module.ts';
import type { ConfigFiles } from './source.ts';

/** Lets one load reuse the files and modules of the last: what has not changed keeps its identity. */
export interface LoadCache {
  readonly files: Map<string, SourceFile>;
  readonly modules: Map<string, { readonly registry: string; readonly module: Module }>;
}

export function createLoadCache(): LoadCache {
  return { files: new Map(), modules: new Map() };
}

function unreadFile(name: string, problem: Diagnostic): SourceFile {
  const body = { attributes: [], blocks: [], range: { file: name, start: 0, end: 0 } };
  return { name, syntax: name.endsWith('.json') ? 'json' : 'native', text: '', body, diagnostics: [problem] };
}

function readFile(name: string, files: ConfigFiles, cache: LoadCache): SourceFile {
  const text = files.read(name);
  if (typeof text !== 'string') return unreadFile(name, text);
  const cached = cache.files.get(name);
  if (cached?.text === text) return cached;
  const parsed = parseFile(name, text);
  cache.files.set(name, parsed);
  return parsed;
}

/** Undefined when there is no such folder. */
export function readModule(folder: string, files: ConfigFiles, registry: string, cache: LoadCache): Module | undefined {
  const names = files.list(folder);
  if (!names) return undefined;
  const sources = configFilesAmong(names, registry).map((name) =>
    readFile(path.posix.join(folder, name), files, cache),
  );
  const cached = cache.modules.get(folder);
  const sameFiles = (module: Module): boolean =>
    module.files.length === sources.length && module.files.every((file, index) => file === sources[index]);
  if (cached?.registry === registry && sameFiles(cached.module)) return cached.module;
  const module = decodeModule(folder, sources, registry);
  cache.modules.set(folder, { registry, module });
  return module;
}
