// Brings an existing object into the code. It only writes text: the import itself is part of the next reviewed plan.
import { printInstance, quote } from '../../../shared/address/instance.ts';
import { parseInstance } from '../../../shared/address/parse.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import type { ConfigFiles } from '../../engine/config/source.ts';
import { DEFAULT_PLAN_OPTIONS } from '../../engine/plan/plan.ts';
import { generateConfig } from '../../operations/generate-config.ts';
import { makePlan } from '../../operations/plan.ts';
import { openProject } from '../../operations/project.ts';
import { startProviders } from '../../operations/providers.ts';
import type { Project } from '../project.ts';

const IMPORTS_FILE = 'imports.tf';

function appended(text: string | undefined, blocks: readonly string[]): string {
  const lineEnd = text?.includes('\r\n') ? '\r\n' : '\n';
  const added = blocks.map((block) => `${block.trimEnd()}\n`).join('\n');
  const gap = text?.trim() ? `${text.endsWith('\n') ? '' : '\n'}\n` : '';
  return (text ?? '') + (gap + added).replaceAll('\n', lineEnd);
}

function withFile(files: ConfigFiles, name: string, text: string): ConfigFiles {
  return {
    list: (folder) => (folder === '.' ? [...new Set([...(files.list(folder) ?? []), name])] : files.list(folder)),
    read: (file) => (file === name ? text : files.read(file)),
  };
}

export async function importObject(
  project: Project,
  addressText: string,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const address = parseInstance(addressText.trim());
  if (address?.resource.mode !== 'managed') {
    throw new Refusal(error('Invalid address', 'Write the type and a name, such as aws_s3_bucket.logs.'));
  }
  const printed = printInstance(address);
  const importBlock = `import {\n  to = ${printed}\n  id = ${quote(id)}\n}`;
  await project.settle();
  const { documents } = project;
  const files = withFile(documents.files, IMPORTS_FILE, appended(documents.text(IMPORTS_FILE), [importBlock]));
  const loaded = await openProject({ ...(await project.settings()), files });

  const providers = startProviders(loaded);
  try {
    const options = { ...DEFAULT_PLAN_OPTIONS, targets: [address], generateConfig: true };
    const { saved, diagnostics } = await makePlan(loaded, options, { providers, signal });
    if (
      !saved.plan.changes.some((change) => change.importId !== undefined && printInstance(change.address) === printed)
    ) {
      const errors = diagnostics
        .filter(({ severity }) => severity === 'error')
        .map(({ summary, detail }) => error(summary, detail));
      throw new Refusal(
        ...(errors.length > 0 ? errors : [error('Nothing to import', `${printed} is in the state already.`)]),
      );
    }
    const generated = (await generateConfig(saved.plan, loaded.configuration.root.module, providers)).get(printed);
    await project.edit(`Import ${printed}`, () => {
      const before = documents.text(IMPORTS_FILE);
      return [{ file: IMPORTS_FILE, before, after: appended(before, [importBlock, generated ?? []].flat()) }];
    });
  } finally {
    await providers.close();
  }
}
