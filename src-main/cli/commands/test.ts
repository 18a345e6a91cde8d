import { error, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import { diskFiles } from '../../engine/config/disk-files.ts';
import { checkProviders } from '../../install/providers/locator.ts';
import { openProject, refuseErrors } from '../../operations/project.ts';
import { providerDiagnostics } from '../../operations/providers.ts';
import type { TestFile } from '../../operations/test/model.ts';
import { runTests } from '../../operations/test/run-tests.ts';
import { DEFAULT_TEST_FOLDER, cleanTestPath, loadSuite, suiteRequirements } from '../../operations/test/suite.ts';
import { abandonedStates } from '../../operations/test/test-state.ts';
import { automaticVariableFiles, readVariables, type VariableSource } from '../../operations/variables.ts';
import { defineCommand } from '../command.ts';
import { VARIABLE_FLAGS } from '../common-flags.ts';
import { listFlag, switchFlag, textFlag } from '../flags.ts';
import { projectSettings, rememberSources, withProviders } from '../project.ts';
import { TestView } from '../test-view.ts';

function chosenFiles(
  files: readonly TestFile[],
  filters: readonly string[],
  notices: Diagnostic[],
): readonly TestFile[] {
  const wanted = filters.map(cleanTestPath);
  const names = files.map(({ name }) => name);
  for (const name of wanted.filter((filter) => !names.includes(filter))) {
    notices.push(warning('Unknown test file', `There is no test file ${name}.${didYouMean(name, names)}`));
  }
  return wanted.length === 0 ? files : files.filter(({ name }) => wanted.includes(name));
}

export const command = defineCommand({
  description:
    'Runs the .tftest.hcl files of a module. Runs that apply create real objects, and destroy them at the end.',
  flags: {
    filter: listFlag('FILE', 'Run only this test file. May be repeated.'),
    'test-directory': textFlag('FOLDER', `Look for test files here instead of in "${DEFAULT_TEST_FOLDER}".`),
    json: switchFlag('Print a stream of JSON objects, one on each line.'),
    verbose: switchFlag('Print the plan or the state of each run.'),
    ...VARIABLE_FLAGS,
  },
  async run(input, cli) {
    const { flags } = input;
    const view = new TestView(cli, flags.json);
    const testFolder = cleanTestPath(flags['test-directory'] || DEFAULT_TEST_FOLDER);
    const { files = diskFiles(cli.folder), variables: given = [], ...rest } = projectSettings(input, cli);
    const ofTests = automaticVariableFiles(files, testFolder).map((path): VariableSource => ({ kind: 'file', path }));
    const settings = { ...rest, files, variables: [...ofTests, ...given] };
    const project = rememberSources(await openProject(settings), cli);
    const suite = await loadSuite(project, settings, testFolder);
    refuseErrors([...project.fileDiagnostics, ...suite.fileDiagnostics, ...suite.helperDiagnostics]);
    refuseErrors([...providerDiagnostics(project), ...checkProviders(project, suiteRequirements(suite))]);

    const notices = [...suite.fileDiagnostics, ...(await abandonedStates(project))];
    const chosen = chosenFiles(suite.files, flags.filter, notices);
    cli.report(notices);
    view.found(chosen);
    const written = readVariables(settings.variables, files, cli.environment);
    const results = await withProviders(project, (providers) =>
      runTests(
        chosen,
        { project, suite, written, providers, signal: cli.signal },
        {
          fileEnded: (result) => view.fileEnded(result, flags.verbose ? providers : undefined),
          cleanedUp: (cleanUp) => view.cleanedUp(cleanUp),
        },
      ),
    );
    view.conclude(results);
    if (cli.signal.aborted) cli.report([error('Interrupted', 'The tests were stopped before they had all run.')]);
    return results.every(({ verdict }) => verdict === 'pass') && !cli.signal.aborted ? 0 : 1;
  },
});
