// Files beside the configuration that name its variables and resources: variable files and tests.
import path from 'node:path';
import type { ModulePath } from '../../../../shared/address/instance.ts';
import type { Attribute, SourceFile } from '../../../../shared/hcl/tree.ts';
import { findVariableFiles } from '../../variable-files.ts';
import { attributeNamed } from '../declarations.ts';
import { refuseBroken, type Draft } from '../draft.ts';

const TEST_FILE = /\.(tf|tofu)test\.hcl$/;

function parsed(draft: Draft, names: readonly string[]): SourceFile[] {
  const files = names.map((name) => draft.file(name));
  files.forEach(refuseBroken);
  return files;
}

export function testFiles(draft: Draft, module: ModulePath): SourceFile[] {
  const home = draft.module(module).module.folder;
  const names = [home, path.posix.join(home, 'tests')].flatMap((folder) =>
    (draft.files.list(folder) ?? []).map((name) => path.posix.join(folder, name)),
  );
  return parsed(
    draft,
    names.filter((name) => TEST_FILE.test(name)),
  );
}

/** Where variable files give a value for `name`. Those beside other configuration belong to another root module. */
export function assignmentsOf(draft: Draft, name: string): Attribute[] {
  const names = findVariableFiles(
    draft.configuration.folder,
    draft.files,
    (folder) => draft.filesIn(folder).length === 0,
  );
  return parsed(draft, names).flatMap((file) => attributeNamed(file, name) ?? []);
}
