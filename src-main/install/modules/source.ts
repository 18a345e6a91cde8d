// Module source addresses, in the one spelling that `modules.json` records.
import { isAbsolute, posix } from 'node:path';
import { isLocalSource } from '../../engine/config/source.ts';

export interface RegistrySource {
  readonly kind: 'registry';
  /** Missing in a short address. */
  readonly host?: string;
  /** `namespace/name/system`. */
  readonly name: string;
  readonly subfolder: string;
}

export interface RemoteSource {
  readonly kind: 'remote';
  /** The whole package: a URL, perhaps after a method such as `git::`. */
  readonly address: string;
  readonly subfolder: string;
}

export type ModuleSource = { readonly kind: 'local'; readonly path: string } | RegistrySource | RemoteSource;

const NAME = '[0-9A-Za-z](?:[0-9A-Za-z_-]{0,62}[0-9A-Za-z])?';
const REGISTRY_ADDRESS = new RegExp(
  `^(?:([\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)+(?::\\d+)?)/)?(${NAME}/${NAME}/[0-9a-z]{1,64})$`,
  'u',
);
const GIT_HOSTS = ['github.com', 'bitbucket.org'];

export function cleanPath(path: string): string {
  return posix.normalize(path).replace(/(.)\/$/, '$1');
}

function splitQuery(text: string): readonly [string, string] {
  const start = text.indexOf('?');
  return start < 0 ? [text, ''] : [text.slice(0, start), text.slice(start)];
}

/** `//` after the scheme's starts the subfolder; a query stays with the package. */
function splitSubfolder(text: string): readonly [string, string] {
  const [path, query] = splitQuery(text);
  const scheme = path.indexOf('://');
  const start = path.indexOf('//', scheme < 0 ? 0 : scheme + 3);
  if (start < 0) return [text, ''];
  return [path.slice(0, start) + query, path.slice(start + 2)];
}

export function splitMethod(address: string): { readonly method: string | undefined; readonly location: string } {
  const [, method, location = address] = /^([A-Za-z0-9]+)::(.+)$/s.exec(address) ?? [];
  return { method, location };
}

export function joinSubfolders(...parts: readonly string[]): string {
  const subfolder = parts.some(Boolean) ? cleanPath(parts.filter(Boolean).join('/')) : '';
  if (/^\.\.($|\/)|\\/.test(subfolder)) throw new Error(`the subfolder "${subfolder}" leads out of the package`);
  return subfolder;
}

function sortedQuery(query: string): string {
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return parameters.size > 0 ? `?${parameters.toString().replaceAll('%7E', '~').replaceAll('*', '%2A')}` : '';
}

function expandBucket(host: string, path: string): string {
  const [, bucket, endpoint] = /^(.+)\.(s3[^.]*(?:\.[^.]+)?\.amazonaws\.com)$/.exec(host) ?? [];
  return `s3::https://${bucket === undefined ? host : `${endpoint}/${bucket}`}/${path}`;
}

/** Turns a shorthand into a method and a URL. */
function expand(location: string): string {
  if (/^[A-Za-z][A-Za-z0-9+.-]+:/.test(location)) return location;
  const [path, query] = splitQuery(location);
  const [host = '', ...segments] = path.split('/');
  if (GIT_HOSTS.includes(host)) {
    const [owner, repository, ...inside] = segments;
    if (!owner || !repository) throw new Error(`write it as ${host}/OWNER/REPOSITORY`);
    const subfolder = inside.length > 0 ? `//${inside.join('/')}` : '';
    return `git::https://${host}/${owner}/${repository.replace(/(\.git)?$/, '.git')}${subfolder}${query === '?' ? '' : query}`;
  }
  const [, sshHost, sshPath] = /^git@([^:]+):\/?(.+)$/.exec(path) ?? [];
  if (sshHost !== undefined) return `git::ssh://git@${sshHost}/${sshPath}${sortedQuery(query)}`;
  if (host.endsWith('.googleapis.com')) return `gcs::https://${location}`;
  if (host.endsWith('.amazonaws.com')) return expandBucket(host, segments.join('/')) + query;
  if (isAbsolute(location)) return `file://${location.replaceAll('\\', '/')}`;
  throw new Error(`it is neither a registry address nor a URL; a local folder starts with "./" or "../"`);
}

export function parseRemoteSource(text: string): RemoteSource {
  const [written, subfolder] = splitSubfolder(text);
  const { method, location } = splitMethod(written);
  const expanded = expand(location);
  const [address, implied] = splitSubfolder(
    method === undefined ? expanded : `${method}::${splitMethod(expanded).location}`,
  );
  return { kind: 'remote', address, subfolder: joinSubfolders(implied, subfolder) };
}

/** Throws why the text is no source address. */
export function parseModuleSource(text: string): ModuleSource {
  if (isLocalSource(text)) return { kind: 'local', path: cleanPath(text.replaceAll('\\', '/')) };
  const [address, subfolder] = splitSubfolder(text);
  const [, written, name] = REGISTRY_ADDRESS.exec(address) ?? [];
  const host = written?.toLowerCase().replace(/:443$/, '');
  if (name === undefined || GIT_HOSTS.includes(host ?? '')) return parseRemoteSource(text);
  return { kind: 'registry', ...(host && { host }), name, subfolder: joinSubfolders(subfolder) };
}

/** `registry` is the host that a short address means. */
export function printModuleSource(source: ModuleSource, registry: string): string {
  if (source.kind === 'local') return source.path.startsWith('../') ? source.path : `./${source.path}`;
  const subfolder = source.subfolder && `//${source.subfolder}`;
  if (source.kind === 'registry') return `${source.host ?? registry}/${source.name}${subfolder}`;
  const [path, query] = splitQuery(source.address);
  return path + subfolder + query;
}

/** For messages: without passwords, and without query arguments that can hold keys. */
export function withoutSecrets(text: string): string {
  return text
    .replace(/(\w:\/\/)(?!git@)[^\s/]*@/g, '$1')
    .replace(/([?&](?!(?:ref|depth|archive|version|region)=)[\w.-]+=)[^\s&"']+/g, '$1…');
}
