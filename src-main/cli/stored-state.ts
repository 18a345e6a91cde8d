import type { Diagnostic } from '../../shared/diagnostic.ts';
import { withStorage } from '../backends/open.ts';
import { readSnapshot } from '../backends/session.ts';
import type { State } from '../engine/state/state.ts';
import type { Project } from '../operations/project.ts';
import type { Invocation } from './command.ts';
import { printDiagnostic } from './print/diagnostics.ts';

/** For commands whose standard output is data, which a warning must not get into. */
export function reportAside(diagnostics: readonly Diagnostic[], cli: Invocation): void {
  for (const diagnostic of diagnostics) cli.terminal.printError(printDiagnostic(diagnostic, cli));
}

/** Takes no lock. `stateFile` is the value of `-state`. */
export async function currentState(project: Project, stateFile: string | undefined, cli: Invocation): Promise<State> {
  const { state, notices } = await withStorage(project, { files: { state: stateFile } }, readSnapshot);
  reportAside(notices, cli);
  return state;
}
