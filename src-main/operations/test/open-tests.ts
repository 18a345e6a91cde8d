import { refuseErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import { diskFiles } from '../../engine/config/disk-files.ts';
import { checkProviders } from '../../install/providers/locator.ts';
import { openProject, type ProjectSettings } from '../project.ts';
import { providerDiagnostics } from '../providers.ts';
import { automaticVariableFiles, readVariables, type VariableSource } from '../variables.ts';
import type { TestSettings } from './file-runner.ts';
import { DEFAULT_TEST_FOLDER, loadSuite, suiteRequirements } from './suite.ts';
import { abandonedStates } from './test-state.ts';

export type OpenedTests = Pick<TestSettings, 'project' | 'suite' | 'written'>;

/** The project with the variable files of its test folder, and its tests. Runs nothing. */
export async function openTests(given: ProjectSettings, testFolder = DEFAULT_TEST_FOLDER): Promise<OpenedTests> {
  const { files = diskFiles(given.folder), variables = [] } = given;
  const ofTests = automaticVariableFiles(files, testFolder).map((path): VariableSource => ({ kind: 'file', path }));
  const settings = { ...given, files, variables: [...ofTests, ...variables] };
  const project = await openProject(settings);
  const suite = await loadSuite(project, settings, testFolder);
  return { project, suite, written: readVariables(settings.variables, files, settings.environment) };
}

/** Throws a `Refusal` if the tests cannot run, and resolves to the warnings otherwise. */
export async function checkTests({ project, suite }: OpenedTests): Promise<Diagnostic[]> {
  refuseErrors([...project.fileDiagnostics, ...suite.fileDiagnostics, ...suite.helperDiagnostics]);
  refuseErrors([...providerDiagnostics(project), ...checkProviders(project, suiteRequirements(suite))]);
  return [...suite.fileDiagnostics, ...(await abandonedStates(project))];
}
