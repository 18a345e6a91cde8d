import { diagnosticsOf } from '../../../shared/api/channel.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import { initProject, type InitOptions } from '../../operations/init.ts';
import type { Services } from '../handlers.ts';
import type { Project } from '../project.ts';
import { asProblems } from '../project/nodes.ts';

/** Runs init with progress. Its failure is part of the `init` event, and no refusal. */
export async function initialise(
  project: Project,
  { live, occupation, closing }: Services,
  options: Omit<InitOptions, 'signal' | 'report'>,
): Promise<void> {
  project.requireTrust();
  const { loaded } = await project.settle();
  const release = occupation.take('The project is being initialised');
  const report = (activity: string): void => {
    project.log(activity);
    project.publish('init', { running: true, activity, diagnostics: [] });
  };
  live.pause();
  report('Initialising');
  let diagnostics: readonly Diagnostic[];
  try {
    // Windows cannot replace a program that is running.
    await project.providers.close();
    ({ diagnostics } = await initProject(await project.settings(), { ...options, signal: closing, report }));
  } catch (thrown) {
    diagnostics = diagnosticsOf(thrown);
  }
  for (const { severity, summary, detail } of diagnostics) project.log(`${severity}: ${summary}. ${detail}`);
  try {
    project.providers.reset();
    await project.reloadAsOwnChange();
    await live.restart();
  } finally {
    release();
    project.publish('init', { running: false, activity: '', diagnostics: asProblems(loaded, diagnostics) });
  }
}
