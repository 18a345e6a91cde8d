// State in Consul's key-value store.
import { closeAgents, createAgents } from '../../system/agents.ts';
import {
  DEFAULT_WORKSPACE,
  invalidSetting,
  withDefaultFirst,
  type BackendContext,
  type BackendType,
} from '../backend.ts';
import { asList, asText } from '../format/fields.ts';
import { basicAuthorization, httpSender, succeeded } from '../http-client.ts';
import { fileText, flagOf, required } from '../setting-values.ts';
import type { Settings } from '../settings.ts';
import { consulApi, keyPath } from './api.ts';
import { chunkRemoval } from './chunks.ts';
import { consulStore } from './store.ts';

const shape = {
  path: 'string',
  address: 'string',
  scheme: 'string',
  datacenter: 'string',
  access_token: 'string',
  http_auth: 'string',
  gzip: 'bool',
  lock: 'bool',
  ca_file: 'string',
  cert_file: 'string',
  key_file: 'string',
} as const;

function addressOf(settings: Settings<typeof shape>, { environment }: BackendContext): URL {
  const address = settings.address || environment.CONSUL_HTTP_ADDR || '127.0.0.1:8500';
  const scheme = settings.scheme || (flagOf(environment.CONSUL_HTTP_SSL) ? 'https' : 'http');
  const url = URL.parse(address.includes('://') ? address : `${scheme}://${address}`);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw invalidSetting('"address" has to be a host and a port.');
  return url;
}

function headersOf(settings: Settings<typeof shape>, context: BackendContext): Record<string, string> {
  const { environment } = context;
  const token =
    settings.access_token ||
    environment.CONSUL_HTTP_TOKEN ||
    fileText(environment.CONSUL_HTTP_TOKEN_FILE, context)?.trim();
  const [user, ...password] = (settings.http_auth || environment.CONSUL_HTTP_AUTH || '').split(':');
  return {
    ...(token && { 'x-consul-token': token }),
    ...(user && { authorization: basicAuthorization(user, password.join(':')) }),
    ...(environment.CONSUL_NAMESPACE && { 'x-consul-namespace': environment.CONSUL_NAMESPACE }),
    ...(environment.CONSUL_PARTITION && { 'x-consul-partition': environment.CONSUL_PARTITION }),
  };
}

export const backendType: BackendType<typeof shape> = {
  shape,

  open(settings, context) {
    const { environment } = context;
    const { gzip = false, lock = true } = settings;
    const path = required(settings.path, 'path');
    if (path.startsWith('/')) throw invalidSetting('"path" cannot start with a slash.');
    const agents = createAgents(environment, {
      authority: fileText(settings.ca_file || environment.CONSUL_CACERT, context),
      certificate: fileText(settings.cert_file || environment.CONSUL_CLIENT_CERT, context),
      key: fileText(settings.key_file || environment.CONSUL_CLIENT_KEY, context),
      insecure: flagOf(environment.CONSUL_HTTP_SSL_VERIFY) === false,
    });
    const consul = consulApi(
      addressOf(settings, context),
      settings.datacenter,
      headersOf(settings, context),
      httpSender(agents),
    );
    const prefix = `${path}-env:`;
    const keyOf = (workspace: string): string => (workspace === DEFAULT_WORKSPACE ? path : prefix + workspace);

    return {
      namedWorkspaces: true,
      store: (workspace) => consulStore(consul, keyOf(workspace), { gzip, lock }),

      async workspaces() {
        const reply = await consul.call('GET', keyPath(prefix), { keys: '', separator: '/' });
        const keys = reply.status === 404 ? [] : asList(JSON.parse(succeeded(reply).body.toString()), 'the keys');
        return withDefaultFirst(
          keys.map((key) => asText(key, 'a key').slice(prefix.length)).filter((name) => !name.includes('/')),
        );
      },

      async deleteWorkspace(name) {
        await consul.transact([{ Verb: 'delete', Key: keyOf(name) }, ...(await chunkRemoval(consul, keyOf(name)))]);
      },

      close: () => closeAgents(agents),
    };
  },
};
