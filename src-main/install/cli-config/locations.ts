// Where OpenTofu and Terraform keep a user's settings and plugins.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const ON_WINDOWS = process.platform === 'win32';

export function homeFolder(environment: NodeJS.ProcessEnv): string {
  return (ON_WINDOWS ? environment.USERPROFILE : environment.HOME) || homedir();
}

function settingsHome(environment: NodeJS.ProcessEnv): string {
  return (ON_WINDOWS && environment.APPDATA) || homeFolder(environment);
}

export function configFileOverride(environment: NodeJS.ProcessEnv): string | undefined {
  return environment.TF_CLI_CONFIG_FILE || environment.TERRAFORM_CONFIG || undefined;
}

export function defaultConfigFile(environment: NodeJS.ProcessEnv): string | undefined {
  const names = ON_WINDOWS ? ['tofu.rc', 'terraform.rc'] : ['.tofurc', '.terraformrc'];
  const candidates = names.map((name) => join(settingsHome(environment), name));
  if (environment.XDG_CONFIG_HOME) candidates.push(join(environment.XDG_CONFIG_HOME, 'opentofu', 'tofurc'));
  return candidates.find((path) => existsSync(path));
}

function classicFolder(environment: NodeJS.ProcessEnv): string {
  return join(settingsHome(environment), ON_WINDOWS ? 'terraform.d' : '.terraform.d');
}

export function configFolder(environment: NodeJS.ProcessEnv): string {
  const classic = classicFolder(environment);
  return environment.XDG_CONFIG_HOME && !existsSync(classic) ? join(environment.XDG_CONFIG_HOME, 'opentofu') : classic;
}

export function credentialsFile(environment: NodeJS.ProcessEnv): string {
  return join(configFolder(environment), 'credentials.tfrc.json');
}

/** Where credentials helpers lie, and the first of the implied mirrors. */
export function userPluginFolders(environment: NodeJS.ProcessEnv): string[] {
  const shared = environment.XDG_DATA_HOME ? [join(environment.XDG_DATA_HOME, 'opentofu')] : [];
  return [classicFolder(environment), ...shared].map((folder) => join(folder, 'plugins'));
}

function systemDataFolders(environment: NodeJS.ProcessEnv): string[] {
  const home = homeFolder(environment);
  if (ON_WINDOWS) return [join(settingsHome(environment), 'HashiCorp', 'Terraform')];
  if (process.platform === 'darwin')
    return [home, '/'].map((root) => join(root, 'Library/Application Support/io.terraform'));
  const shared = (environment.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':');
  return [environment.XDG_DATA_HOME || join(home, '.local/share'), ...shared].map((folder) =>
    join(folder, 'terraform'),
  );
}

/** Searched for providers when the CLI configuration has no `provider_installation` block. */
export function impliedMirrors(projectFolder: string, environment: NodeJS.ProcessEnv): string[] {
  return [
    join(projectFolder, 'terraform.d', 'plugins'),
    ...userPluginFolders(environment),
    ...systemDataFolders(environment).map((folder) => join(folder, 'plugins')),
  ];
}
