// The user's CLI configuration: `.tofurc` or `.terraformrc`, the `.tfrc` files beside the credentials, and the
// environment variables that override them.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { error, messageOf, Refusal, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { isFolder, readOptionalText } from '../../system/files.ts';
import { readInstallation, type Installation } from './installation.ts';
import { configFileOverride, configFolder, defaultConfigFile } from './locations.ts';
import { entriesOf, listSetting, parseSettings, settingsNamed, textSetting, type Section } from './syntax.ts';

export interface CliConfig {
  readonly installation?: Installation;
  readonly pluginCache?: string;
  /** Trust a cached package that the lock file does not list. */
  readonly cacheMayBreakLockFile: boolean;
  /** By `canonicalHost`. */
  readonly tokens: ReadonlyMap<string, { readonly token: string; readonly file: string }>;
  readonly credentialsHelper?: { readonly name: string; readonly arguments: readonly string[] };
  /** From `host` blocks, which replace service discovery. By `canonicalHost`. */
  readonly services: ReadonlyMap<string, Section['entries']>;
  readonly retries?: number;
  readonly timeoutSeconds?: number;
  readonly warnings: readonly Diagnostic[];
}

/** Lower case, international names in ASCII, and no default port. Undefined if it is no host name. */
export function canonicalHost(host: string): string | undefined {
  return /[/?#@\s]/.test(host) ? undefined : URL.parse(`https://${host}`)?.host;
}

function hostOf(label: string): string {
  const host = canonicalHost(label);
  if (host === undefined) throw new Error(`"${label}" is no host name`);
  return host;
}

function wholeNumber(text: string | undefined): number | undefined {
  return text !== undefined && /^\d{1,6}$/.test(text) ? Number(text) : undefined;
}

function expandVariables(text: string, environment: NodeJS.ProcessEnv): string {
  return text.replace(/\$\{\w+\}|\$\w+/g, (reference) => environment[reference.replace(/[${}]/g, '')] ?? '');
}

/** A later file's tokens and hosts win; of everything else the first counts. */
function withFile(config: CliConfig, file: string, environment: NodeJS.ProcessEnv): CliConfig {
  const settings = parseSettings(readOptionalText(file) ?? '');
  const labelled = (type: string): Section['entries'] => entriesOf(settingsNamed(settings, type));
  const [installation, ...more] = settingsNamed(settings, 'provider_installation');
  if (more.length > 0 || (installation && config.installation)) {
    throw new Error('there may be only one provider_installation block');
  }
  const tokens = new Map(config.tokens);
  for (const [host, block] of labelled('credentials')) {
    const token = textSetting(block, 'token');
    if (token) tokens.set(hostOf(host), { token, file });
  }
  const services = new Map(config.services);
  for (const [host, block] of labelled('host')) services.set(hostOf(host), entriesOf(settingsNamed(block, 'services')));
  const [helper] = labelled('credentials_helper');
  const cache = textSetting(settings, 'plugin_cache_dir');
  const protocols = settingsNamed(settings, 'registry_protocols');
  return {
    tokens,
    services,
    warnings: config.warnings,
    installation: installation ? readInstallation(installation) : config.installation,
    pluginCache: config.pluginCache ?? (cache ? expandVariables(cache, environment) : undefined),
    cacheMayBreakLockFile:
      config.cacheMayBreakLockFile || textSetting(settings, 'plugin_cache_may_break_dependency_lock_file') === 'true',
    credentialsHelper:
      config.credentialsHelper ?? (helper && { name: helper[0], arguments: listSetting(helper[1], 'args') }),
    retries: config.retries ?? wholeNumber(textSetting(protocols, 'retry_count')),
    timeoutSeconds: config.timeoutSeconds ?? wholeNumber(textSetting(protocols, 'request_timeout_seconds')),
  };
}

function configFiles(environment: NodeJS.ProcessEnv): string[] {
  const override = configFileOverride(environment);
  if (override !== undefined) return [override];
  const folder = configFolder(environment);
  const names = isFolder(folder) ? readdirSync(folder).filter((name) => /\.tfrc(\.json)?$/.test(name)) : [];
  const main = defaultConfigFile(environment);
  return [...(main === undefined ? [] : [main]), ...names.sort().map((name) => join(folder, name))];
}

/** Refuses a file that it cannot read: going on without it could install providers from somewhere else. */
export function loadCliConfig(environment: NodeJS.ProcessEnv): CliConfig {
  const files = configFiles(environment);
  let config: CliConfig = {
    pluginCache: environment.TF_PLUGIN_CACHE_DIR || undefined,
    cacheMayBreakLockFile: !['', '0'].includes(environment.TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE ?? ''),
    retries: wholeNumber(environment.TF_REGISTRY_DISCOVERY_RETRY),
    timeoutSeconds: wholeNumber(environment.TF_REGISTRY_CLIENT_TIMEOUT),
    tokens: new Map(),
    services: new Map(),
    warnings: files
      .filter((file) => !existsSync(file))
      .map((file) => warning('CLI configuration not found', `${file} does not exist, so the defaults apply.`)),
  };
  for (const file of files) {
    try {
      config = withFile(config, file, environment);
    } catch (thrown) {
      throw new Refusal(error('Invalid CLI configuration', `${file}: ${messageOf(thrown)}.`));
    }
  }
  return config;
}
