// Which file a new block belongs in.
import path from 'node:path';
import type { ModulePath } from '../../../shared/address/instance.ts';
import { isResource, type NodeAddress } from '../../../shared/address/node.ts';
import { knowledgeOf } from '../../../shared/diagram/knowledge.ts';
import type { SourceFile } from '../../../shared/hcl/tree.ts';
import { configFilesAmong, isOverrideFile } from '../../engine/config/module-files.ts';
import { declarationsIn, sitesIn, type Site } from './declarations.ts';
import type { Draft } from './draft.ts';
import { refuse } from './refuse.ts';

const CUSTOMARY_FILES = new Map([
  ['variable', 'variables'],
  ['output', 'outputs'],
  ['provider', 'providers'],
]);

export function takesNewBlocks({ syntax, name }: SourceFile): boolean {
  return syntax === 'native' && !isOverrideFile(name);
}

/** `STEM.tf`, or the `.tofu` file that hides it. */
export function fileNamed(draft: Draft, module: ModulePath, stem: string): string {
  const { folder } = draft.module(module).module;
  const tofu = path.posix.join(folder, `${stem}.tofu`);
  return draft.filesIn(folder).some(({ name }) => name === tofu) ? tofu : path.posix.join(folder, `${stem}.tf`);
}

function fileWithMost(sites: readonly Site[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { file } of sites) if (takesNewBlocks(file)) counts.set(file.name, (counts.get(file.name) ?? 0) + 1);
  return [...counts].toSorted(([, left], [, right]) => right - left)[0]?.[0];
}

/** The file that holds most of its like; failing that, the customary one. */
export function fileFor(draft: Draft, node: NodeAddress): string {
  const declared = declarationsIn(draft, node.module);
  const sameKind = declared.filter((other) => other.node.kind === node.kind);
  const customary = fileNamed(draft, node.module, CUSTOMARY_FILES.get(node.kind) ?? 'main');
  if (node.kind === 'provider') {
    const settings = sitesIn(draft, node.module).filter(({ block }) => block.type === 'terraform');
    return fileWithMost(sameKind) ?? fileWithMost(settings) ?? customary;
  }
  if (!isResource(node)) return fileWithMost(sameKind) ?? customary;
  const { category } = knowledgeOf(node.type ?? '');
  const resources = declared.filter((other) => isResource(other.node));
  return (
    fileWithMost(sameKind.filter((other) => other.node.type === node.type)) ??
    fileWithMost(resources.filter((other) => knowledgeOf(other.node.type ?? '').category === category)) ??
    (draft.file(customary).text === '' ? fileWithMost(resources) : undefined) ??
    customary
  );
}

/** The path of a file that the person has named, if blocks in it would be read as any others. */
export function checkFileName(draft: Draft, module: ModulePath, name: string): string {
  const { folder } = draft.module(module).module;
  const fileName = path.posix.join(folder, name);
  const present = draft.files.list(folder) ?? [];
  const loaded = (names: readonly string[]) => configFilesAmong(names, draft.configuration.registry);
  const afterwards = loaded([...new Set([...present, name])]);
  const isRead =
    !/[/\\]/.test(name) && afterwards.includes(name) && loaded(present).every((other) => afterwards.includes(other));
  if (isRead && takesNewBlocks(draft.file(fileName))) return fileName;
  return refuse(
    'Invalid file name',
    'Name a .tf or .tofu file in the same folder. It cannot be an override file, or hide or be hidden by another.',
  );
}
