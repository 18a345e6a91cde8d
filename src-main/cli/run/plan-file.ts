import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { error, messageOf, Refusal } from '../../../shared/diagnostic.ts';
import { projectOfPlan } from '../../operations/planned-project.ts';
import type { Project } from '../../operations/project.ts';
import { openPlanFile, type SavedPlan } from '../../operations/saved-plan.ts';
import { missingVariables } from '../../operations/variables.ts';
import type { Invocation } from '../command.ts';
import type { Arguments, FlagTable } from '../flags.ts';
import { askForVariables, loadFolder, projectSettings, rememberSources } from '../project.ts';

export async function readNamedFile(file: string, cli: Invocation): Promise<Uint8Array> {
  try {
    return await readFile(resolve(cli.folder, file));
  } catch (thrown) {
    throw new Refusal(error('Cannot read file', `${file}: ${messageOf(thrown)}`));
  }
}

/** `project` is the plan's own. With `ask`, ephemeral variables that have no value are asked for. */
export async function loadPlanFile(
  file: string,
  input: Pick<Arguments<FlagTable>, 'given'>,
  cli: Invocation,
  { ask = false } = {},
): Promise<{ readonly saved: SavedPlan; readonly project: Project }> {
  const saved = await openPlanFile(await readNamedFile(file, cli), file, await loadFolder(input, cli));
  const settings = projectSettings(input, cli);
  let project = await projectOfPlan(saved, settings);
  const missing = missingVariables(project.configuration.root.module, project.variables);
  const answers = ask
    ? await askForVariables(
        missing.filter(({ ephemeral }) => ephemeral),
        cli,
      )
    : [];
  if (answers.length > 0) {
    project = await projectOfPlan(saved, { ...settings, variables: [...(settings.variables ?? []), ...answers] });
  }
  return { saved, project: rememberSources(project, cli) };
}
