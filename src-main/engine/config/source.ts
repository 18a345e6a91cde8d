import type { ModulePath } from '../../../shared/address/instance.ts';
import type { Diagnostic, SourceRange } from '../../../shared/diagnostic.ts';

/** Where configuration text comes from: the disk, an editor's unsaved text, or a saved plan. */
export interface ConfigFiles {
  /** Names of the files directly in a folder (relative to the root module), or undefined if there is no such folder. */
  list(folder: string): readonly string[] | undefined;
  /** The text, with its byte order mark if it has one, or why it cannot be read. */
  read(file: string): string | Diagnostic;
}

export interface ModuleRequest {
  readonly path: ModulePath;
  readonly source: string;
  readonly versionConstraint?: string;
  /** The folder of the calling module. */
  readonly callerFolder: string;
  readonly range: SourceRange;
}

export type ModuleLocation = { readonly folder: string; readonly version?: string } | { readonly problem: Diagnostic };

/** Finds a called module, local ones too. Init installs as it goes; everything else reads what init recorded. */
export type ModuleLocator = (request: ModuleRequest) => Promise<ModuleLocation>;

export function isLocalSource(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}
