// The calls of Consul's HTTP API that the backend needs.
import { asList, asObject, asText } from '../format/fields.ts';
import { succeeded, type Reply, type Send } from '../http-client.ts';

export interface Consul {
  readonly host: string;
  call(
    method: string,
    path: string,
    query?: Readonly<Record<string, string>>,
    body?: Uint8Array | string,
  ): Promise<Reply>;
  get(key: string): Promise<{ readonly value: Buffer; readonly session: string | undefined } | undefined>;
  /** All or nothing. False if a check among them failed. */
  transact(operations: readonly object[]): Promise<boolean>;
}

export function keyPath(key: string): string {
  return `kv/${key.split('/').map(encodeURIComponent).join('/')}`;
}

export function consulApi(
  base: URL,
  datacenter: string | undefined,
  headers: Readonly<Record<string, string>>,
  send: Send,
): Consul {
  const call: Consul['call'] = (method, path, query, body) => {
    const url = new URL(`${base.href.replace(/\/$/, '')}/v1/${path}`);
    url.search = new URLSearchParams({ ...query, ...(datacenter && { dc: datacenter }) }).toString();
    return send({ method, url, headers, body });
  };
  return {
    host: base.host + (datacenter ? ` (${datacenter})` : ''),
    call,

    async get(key) {
      const reply = await call('GET', keyPath(key), { consistent: '' });
      if (reply.status === 404) return undefined;
      const { Value, Session } = asObject(
        asList(JSON.parse(succeeded(reply).body.toString()), 'the answer')[0],
        'the entry',
      );
      return {
        value: Buffer.from(asText(Value ?? '', 'its value'), 'base64'),
        session: Session ? asText(Session, 'its session') : undefined,
      };
    },

    async transact(operations) {
      const reply = await call('PUT', 'txn', {}, JSON.stringify(operations.map((KV) => ({ KV }))));
      if (reply.status === 409 && reply.body.includes('session')) return false;
      succeeded(reply);
      return true;
    },
  };
}
