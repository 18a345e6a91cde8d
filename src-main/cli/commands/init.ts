import { OPENTOFU_REGISTRY } from '../../../shared/address/provider.ts';
import { LOCK_FILE } from '../../install/lock-file.ts';
import { copyModuleInto } from '../../operations/from-module.ts';
import { initProject, type InitOptions } from '../../operations/init.ts';
import { defineCommand, type Invocation } from '../command.ts';
import { INPUT_FLAG, LOCK_FLAGS, VARIABLE_FLAGS } from '../common-flags.ts';
import { listFlag, switchFlag, textFlag, usageError, type FlagValues } from '../flags.ts';
import { openInstallView, type InstallView } from '../install-view.ts';
import { projectSettings } from '../project.ts';
import { answersYes, mayAsk } from '../questions.ts';

const FLAGS = {
  backend: switchFlag('Skip the backend, as for validating only.', true),
  'backend-config': listFlag('FILE|KEY=VALUE', 'Add to the settings of the backend block. May be repeated.'),
  reconfigure: switchFlag('Take up a changed backend and leave the state where it is.'),
  'migrate-state': switchFlag('Take up a changed backend and copy the state to it.'),
  'force-copy': switchFlag('The same as -migrate-state, without the questions.'),
  upgrade: switchFlag('Choose the newest allowed providers and modules.'),
  get: switchFlag('Do not install modules.', true),
  'from-module': textFlag('SOURCE', 'First copy this module into the empty folder.'),
  'plugin-dir': listFlag('FOLDER', 'Install providers only from this folder. May be repeated.'),
  lockfile: textFlag('readonly', `Fail instead of changing ${LOCK_FILE}.`),
  'opentofu-registry': switchFlag(`Move a project that is locked to registry.terraform.io to ${OPENTOFU_REGISTRY}.`),
  'test-directory': textFlag('FOLDER', 'Look for test files here instead of in "tests".'),
  json: switchFlag('Print a stream of JSON objects, one on each line. Implies -input=false.'),
  'ignore-remote-version': switchFlag(''),
  ...VARIABLE_FLAGS,
  ...INPUT_FLAG,
  ...LOCK_FLAGS,
};

function backendOptions(flags: FlagValues<typeof FLAGS>, view: InstallView, cli: Invocation): InitOptions['backend'] {
  const confirm = async (question: string): Promise<boolean> => (await answersYes(question, cli)) === true;
  return {
    backendConfig: flags['backend-config'],
    reconfigure: flags.reconfigure,
    migrateState: flags['migrate-state'],
    forceCopy: flags['force-copy'],
    lock: flags.lock,
    lockTimeoutMs: flags['lock-timeout'],
    confirm: mayAsk(flags.input && !flags.json, cli) ? confirm : undefined,
    onWait: () => view.report('Waiting for the state lock...'),
  };
}

export const command = defineCommand({
  description: 'Installs modules and providers and sets up the backend. It is safe to run again at any time.',
  flags: FLAGS,
  async run(input, cli) {
    const { flags } = input;
    const view = openInstallView(flags.json, cli);
    if (flags.lockfile && flags.lockfile !== 'readonly')
      throw usageError('Invalid option', '-lockfile takes only "readonly".');
    const settings = {
      ...projectSettings(input, cli),
      registry: flags['opentofu-registry'] ? OPENTOFU_REGISTRY : undefined,
    };
    const options: InitOptions = {
      ...view,
      signal: cli.signal,
      upgrade: flags.upgrade,
      getModules: flags.get,
      testFolder: flags['test-directory'],
      readonlyLockFile: flags.lockfile === 'readonly',
      pluginFolders: flags['plugin-dir'],
      backend: flags.backend && backendOptions(flags, view, cli),
    };
    if (flags['from-module']) await copyModuleInto(settings, flags['from-module'], options);
    const { project, lockFile, diagnostics } = await initProject(settings, options);
    cli.report(diagnostics);
    if (lockFile !== 'unchanged') view.report(`${LOCK_FILE} was ${lockFile}. Keep it in version control.`);
    const isEmpty = project.configuration.root.module.files.length === 0;
    view.report(isEmpty ? 'This folder has no configuration yet.' : 'Groundplan has been successfully initialized!');
    return 0;
  },
});
