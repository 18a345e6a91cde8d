// Brings an existing object into the code. It only writes text: the import itself is part of the next reviewed plan.
import { blockOf, printBlock, printInstance, quote } from '../../../shared/address/instance.ts';
import { parseInstance } from '../../../shared/address/parse.ts';
import { error, Refusal, type Diagnostic } from '../../../shared/diagnostic.ts';
import { withStorage } from '../../backends/open.ts';
import { listWorkspaces } from '../../backends/storage.ts';
import { blockCode } from '../../design/edit/text/code.ts';
import { appendBlock } from '../../design/edit/text/file-edits.ts';
import { DEFAULT_PLAN_OPTIONS } from '../../engine/plan/plan.ts';
import { generateConfig } from '../../operations/generate-config.ts';
import { makePlan } from '../../operations/plan.ts';
import { openProject } from '../../operations/project.ts';
import { startProviders } from '../../operations/providers.ts';
import { draftOf, edit } from '../edit/editing.ts';
import type { LoadedProject, Project } from '../project.ts';

const IMPORTS_FILE = 'imports.tf';

/** Without their ranges, which lie in text that was never written. */
function refuseImport(address: string, diagnostics: readonly Diagnostic[]): never {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new Refusal(...errors.map(({ summary, detail }) => error(summary, detail)));
  throw new Refusal(error('Nothing to import', `${address} is in the state already.`));
}

/** Every workspace would otherwise import the same object, and destroying one would take it from the others. */
async function workspaceLimit(loaded: LoadedProject): Promise<string[]> {
  const workspaces = await withStorage(loaded, {}, listWorkspaces);
  return workspaces.length > 1
    ? [`for_each = toset(terraform.workspace == ${quote(loaded.workspace)} ? ["this"] : [])`, '']
    : [];
}

export async function importObject(
  project: Project,
  addressText: string,
  id: string,
  signal: AbortSignal,
): Promise<string> {
  const address = parseInstance(addressText.trim());
  if (address?.resource.mode !== 'managed') {
    throw new Refusal(error('Invalid address', 'Write the type and a name, such as aws_s3_bucket.logs.'));
  }
  const printed = printInstance(address);
  const items = [`to = ${printed}`, `id = ${quote(id)}`];

  await project.settle();
  const trial = await draftOf(project);
  appendBlock(trial, IMPORTS_FILE, blockCode('import', [], items));
  const loaded = await openProject({ ...(await project.settings()), files: trial.files });
  const providers = startProviders(loaded);
  try {
    const options = { ...DEFAULT_PLAN_OPTIONS, targets: [address], generateConfig: true };
    const { saved, diagnostics } = await makePlan(loaded, options, { providers, signal });
    const imported = saved.plan.changes.filter(({ importId }) => importId !== undefined);
    if (!imported.some((change) => printInstance(change.address) === printed)) refuseImport(printed, diagnostics);
    const generated = (await generateConfig(saved.plan, loaded.configuration.root.module, providers)).get(printed);
    const limit = await workspaceLimit(loaded);
    await edit(project, `Import ${printed}`, (draft) => {
      appendBlock(draft, IMPORTS_FILE, blockCode('import', [], [...limit, ...items]));
      if (generated !== undefined) appendBlock(draft, IMPORTS_FILE, generated.trimEnd());
    });
    return printBlock(blockOf(address));
  } finally {
    await providers.close();
  }
}
