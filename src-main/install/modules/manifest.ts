// `.terraform/modules/modules.json`: which source each module call was installed from, and where it lies.
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { OPENTOFU_REGISTRY, TERRAFORM_REGISTRY } from '../../../shared/address/provider.ts';
import { isJsonObject } from '../../../shared/exact-json.ts';
import { parseConstraints, parseVersion, satisfies } from '../../../shared/versions.ts';
import type { ModuleRequest } from '../../engine/config/source.ts';
import { isFolder, readOptionalText, writeWhole } from '../../system/files.ts';
import { printModuleSource, withoutSecrets, type ModuleSource } from './source.ts';

export interface ModuleRecord {
  /** The names of the calls, joined by dots; empty for the root. */
  readonly Key: string;
  readonly Source: string;
  readonly Version?: string;
  readonly Dir: string;
}

export function modulesFolder(dataDir: string): string {
  return join(dataDir, 'modules');
}

export function moduleKey({ path }: ModuleRequest): string {
  return path.join('.');
}

function isRecord(entry: unknown): entry is ModuleRecord {
  if (!isJsonObject(entry)) return false;
  const { Key, Source, Dir, Version = '' } = entry;
  return [Key, Source, Dir, Version].every((field) => typeof field === 'string');
}

/** By key. A damaged file reads as empty: nothing counts as installed, and the next init writes it anew. */
export function readManifest(dataDir: string): Map<string, ModuleRecord> {
  try {
    const content: unknown = JSON.parse(readOptionalText(join(modulesFolder(dataDir), 'modules.json')) ?? '{}');
    const entries = isJsonObject(content) ? content.Modules : [];
    return new Map((Array.isArray(entries) ? entries : []).filter(isRecord).map((record) => [record.Key, record]));
  } catch {
    return new Map();
  }
}

export async function writeManifest(dataDir: string, records: ReadonlyMap<string, ModuleRecord>): Promise<void> {
  const all = new Map([...records, ['', { Key: '', Source: '', Dir: '.' }]]);
  const sorted = [...all.values()].sort((left, right) => (left.Key < right.Key ? -1 : 1));
  await mkdir(modulesFolder(dataDir), { recursive: true });
  await writeWhole(join(modulesFolder(dataDir), 'modules.json'), JSON.stringify({ Modules: sorted }));
}

/** Why the installed copy does not serve the call; undefined if it does. */
export function staleness(
  record: ModuleRecord,
  source: ModuleSource,
  request: ModuleRequest,
  folder: string,
): string | undefined {
  // Either tool may have installed a module with a short address.
  if (![OPENTOFU_REGISTRY, TERRAFORM_REGISTRY].some((host) => printModuleSource(source, host) === record.Source)) {
    return `was installed from another source, ${withoutSecrets(record.Source)}`;
  }
  const constraints = parseConstraints(request.versionConstraint ?? '') ?? [];
  const version = parseVersion(record.Version ?? '');
  if (constraints.length > 0 && !(version && satisfies(version, constraints))) {
    return `is installed in version ${record.Version ?? 'unknown'}, which "${request.versionConstraint}" does not allow`;
  }
  return isFolder(resolve(folder, record.Dir)) ? undefined : `is missing from ${record.Dir}`;
}
