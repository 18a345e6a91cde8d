// A connection string as OpenTofu's driver reads it: a URL or `name=value` pairs, over the PG… variables.
import type { ConnectionOptions } from 'node:tls';
import type { ClientConfig } from 'pg';
import { invalidSetting, type BackendContext } from '../backend.ts';
import { fileText } from '../setting-values.ts';

const VARIABLES = new Map([
  ['host', 'PGHOST'],
  ['port', 'PGPORT'],
  ['user', 'PGUSER'],
  ['password', 'PGPASSWORD'],
  ['dbname', 'PGDATABASE'],
  ['options', 'PGOPTIONS'],
  ['application_name', 'PGAPPNAME'],
  ['connect_timeout', 'PGCONNECT_TIMEOUT'],
  ['sslmode', 'PGSSLMODE'],
  ['sslcert', 'PGSSLCERT'],
  ['sslkey', 'PGSSLKEY'],
  ['sslrootcert', 'PGSSLROOTCERT'],
]);
const PAIR = /\s*(\w+)\s*=\s*(?:'((?:\\.|[^\\'])*)'|((?:\\.|[^\\\s])*))\s*/gy;

function urlPairs(text: string): [string, string][] {
  const url = URL.parse(text);
  if (!url)
    throw invalidSetting('"conn_str" is not a valid URL. Special characters in a password need percent-encoding.');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const parts = { host, port: url.port, user: url.username, password: url.password, dbname: url.pathname.slice(1) };
  return [
    ...Object.entries(parts).map(([name, value]): [string, string] => [name, decodeURIComponent(value)]),
    ...url.searchParams,
  ];
}

function wordPairs(text: string): [string, string][] {
  if (text.replace(PAIR, '') !== '')
    throw invalidSetting('"conn_str" is neither a postgres:// URL nor name=value pairs.');
  return [...text.matchAll(PAIR)].map(([, name = '', quoted, bare]) => [
    name,
    (quoted ?? bare ?? '').replace(/\\(.)/g, '$1'),
  ]);
}

function tlsOf(given: ReadonlyMap<string, string>, context: BackendContext): ConnectionOptions | false {
  const mode = given.get('sslmode') ?? (given.get('host')?.startsWith('/') ? 'disable' : 'require');
  if (mode === 'disable') return false;
  const [ca, cert, key] = ['sslrootcert', 'sslcert', 'sslkey'].map((name) => fileText(given.get(name), context));
  if (mode === 'verify-full') return { ca, cert, key };
  if (mode === 'verify-ca' || (mode === 'require' && ca))
    return { ca, cert, key, checkServerIdentity: () => undefined };
  if (mode === 'require') return { cert, key, rejectUnauthorized: false };
  throw invalidSetting(`sslmode has to be disable, require, verify-ca or verify-full, not "${mode}".`);
}

export function connectionConfig(text: string, context: BackendContext): ClientConfig {
  const fromEnvironment = [...VARIABLES].map(([name, variable]): [string, string] => [
    name,
    context.environment[variable] ?? '',
  ]);
  const written = /^postgres(ql)?:\/\//.test(text) ? urlPairs(text) : wordPairs(text);
  const given = new Map([...fromEnvironment, ...written].filter(([, value]) => value !== ''));
  // Any other name is a run-time parameter for the server, such as search_path.
  const parameters = [...given].filter(([name]) => !VARIABLES.has(name));
  const options = parameters.map(([name, value]) => `-c ${name}=${value.replace(/[\s\\]/g, '\\$&')}`);
  return {
    host: given.get('host') ?? 'localhost',
    port: Number(given.get('port') ?? 5432),
    user: given.get('user'),
    password: given.get('password'),
    database: given.get('dbname') ?? given.get('user'),
    application_name: given.get('application_name') ?? 'groundplan',
    options: [given.get('options') ?? [], options].flat().join(' '),
    ssl: tlsOf(given, context),
    connectionTimeoutMillis: Number(given.get('connect_timeout') ?? 30) * 1000,
    query_timeout: 120_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
  };
}
