// Files beside the configuration that name its variables and resources: variable files and tests.
import path from 'node:path';
import type { ModulePath } from '../../../../shared/address/instance.ts';
import type { Attribute, SourceFile } from '../../../../shared/hcl/tree.ts';
import { attributeNamed } from '../declarations.ts';
import { refuseBroken, type Draft } from '../draft.ts';

const VARIABLE_FILE = /\.tfvars(\.json)?$/;
const TEST_FILE = /\.(tf|tofu)test\.hcl$/;

function filesMatching(draft: Draft, folders: readonly string[], pattern: RegExp): SourceFile[] {
  const names = folders.flatMap((folder) =>
    (draft.files.list(folder) ?? []).map((name) => path.posix.join(folder, name)),
  );
  const files = names.filter((name) => pattern.test(name)).map((name) => draft.file(name));
  files.forEach(refuseBroken);
  return files;
}

export function testFiles(draft: Draft, module: ModulePath): SourceFile[] {
  const { folder } = draft.module(module).module;
  return filesMatching(draft, [folder, path.posix.join(folder, 'tests')], TEST_FILE);
}

/** Where the variable files in the root folder give a value for `name`. */
export function assignmentsOf(draft: Draft, name: string): Attribute[] {
  return filesMatching(draft, ['.'], VARIABLE_FILE).flatMap((file) => attributeNamed(file, name) ?? []);
}
