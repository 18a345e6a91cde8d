// API tokens by host: from `TF_TOKEN_*`, then the CLI configuration, then a credentials helper.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '../../../shared/exact-json.ts';
import { isFolder, readOptionalText, writePrivateFile } from '../../system/files.ts';
import { platformName, THIS_PLATFORM } from '../providers/platform.ts';
import { runProgram } from '../run-program.ts';
import { canonicalHost, type CliConfig } from './load.ts';
import { credentialsFile, userPluginFolders } from './locations.ts';
import { parseSettings, textSetting } from './syntax.ts';

export interface CredentialsPlace {
  readonly environment: NodeJS.ProcessEnv;
  readonly config: CliConfig;
}

/** The name of the variable that holds a host's token: dots are written `_`, and hyphens may be written `__`. */
export function tokenVariable(host: string, environment: NodeJS.ProcessEnv): string | undefined {
  return Object.keys(environment).find((name) => {
    const written = /^TF_TOKEN_(.+)$/.exec(name)?.[1]?.replaceAll('__', '-').replaceAll('_', '.');
    return written !== undefined && environment[name] !== '' && canonicalHost(written) === host;
  });
}

async function askHelper(
  verb: string,
  host: string,
  { environment, config }: CredentialsPlace,
  input = '',
): Promise<string> {
  const helper = config.credentialsHelper;
  if (!helper) return '';
  const program = `terraform-credentials-${helper.name}`;
  const folders = userPluginFolders(environment).flatMap((folder) => [
    folder,
    join(folder, platformName(THIS_PLATFORM)),
  ]);
  const [path] = folders.filter(isFolder).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.replace(/(_v\d.*|\.exe)$/, '') === program)
      .map((name) => join(folder, name)),
  );
  if (path === undefined) throw new Error(`the credentials helper ${program} is not in ${folders[0]}`);
  return runProgram(path, [...helper.arguments, verb, host], { environment, input });
}

/** `host` is canonical, here and below. */
export async function findToken(host: string, place: CredentialsPlace): Promise<string | undefined> {
  const variable = tokenVariable(host, place.environment);
  if (variable !== undefined) return place.environment[variable];
  return (
    place.config.tokens.get(host)?.token ?? textSetting(parseSettings(await askHelper('get', host, place)), 'token')
  );
}

function readCredentialsFile(file: string): JsonObject {
  try {
    const content: unknown = JSON.parse(readOptionalText(file)?.trim() || '{}');
    if (isJsonObject(content)) return content;
  } catch {
    // The parser's message would quote the tokens.
  }
  throw new Error(`${file} is not a JSON object, so it was left alone`);
}

/** Stores a token, or forgets it when `token` is undefined. Returns where, or undefined if there was nothing to do. */
export async function storeToken(
  host: string,
  token: string | undefined,
  place: CredentialsPlace,
): Promise<string | undefined> {
  const { environment, config } = place;
  if (config.credentialsHelper && !config.tokens.has(host)) {
    await askHelper(token === undefined ? 'forget' : 'store', host, place, token && JSON.stringify({ token }));
    return `the credentials helper "${config.credentialsHelper.name}"`;
  }
  const file = credentialsFile(environment);
  const content = readCredentialsFile(file);
  const stored = Object.entries(isJsonObject(content.credentials) ? content.credentials : {});
  const others = stored.filter(([name]) => canonicalHost(name) !== host);
  if (token === undefined && others.length === stored.length) return undefined;
  const credentials = Object.fromEntries(token === undefined ? others : [...others, [host, { token }]]);
  await writePrivateFile(file, `${JSON.stringify({ ...content, credentials }, undefined, 2)}\n`);
  return file;
}
