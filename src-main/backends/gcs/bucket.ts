// Objects in a Cloud Storage bucket, through the JSON API.
import { hash } from 'node:crypto';
import { asList, asObject, asText } from '../format/fields.ts';
import { jsonOf, succeeded, type Reply, type Send } from '../http-client.ts';

type Texts = Readonly<Record<string, string>>;

export interface BucketAccess {
  /** Ends in `/storage/v1/`. */
  readonly endpoint: URL;
  readonly name: string;
  readonly signedHeaders: () => Promise<Texts>;
  readonly send: Send;
}

export interface ObjectOptions {
  readonly query?: Texts;
  readonly headers?: Texts;
}

export interface Bucket {
  get(
    name: string,
    options?: ObjectOptions,
  ): Promise<{ readonly bytes: Buffer; readonly generation: string } | undefined>;
  /** Resolves to the new generation, or to undefined if a precondition failed. */
  put(name: string, bytes: Uint8Array | string, options: ObjectOptions): Promise<string | undefined>;
  /** An object that is gone, or has another generation than the given one, is no fault. */
  delete(name: string, generation?: string): Promise<void>;
  names(prefix: string): Promise<readonly string[]>;
}

export function customerKeyHeaders(key: Buffer): Texts {
  return {
    'x-goog-encryption-algorithm': 'AES256',
    'x-goog-encryption-key': key.toString('base64'),
    'x-goog-encryption-key-sha256': hash('sha256', key, 'base64'),
  };
}

export function openBucket({ endpoint, name: bucketName, signedHeaders, send }: BucketAccess): Bucket {
  const objects = `b/${encodeURIComponent(bucketName)}/o`;

  async function call(
    method: string,
    path: string,
    { query, headers }: ObjectOptions,
    body?: Uint8Array | string,
  ): Promise<Reply> {
    const url = new URL(path, endpoint);
    url.search = new URLSearchParams(query).toString();
    return send({ method, url, body, headers: { ...(await signedHeaders()), ...headers } });
  }

  return {
    async get(name, options) {
      const reply = await call('GET', `${objects}/${encodeURIComponent(name)}`, {
        ...options,
        query: { alt: 'media' },
      });
      if (reply.status !== 404)
        return { bytes: succeeded(reply).body, generation: String(reply.headers['x-goog-generation']) };
      // A missing bucket has the same status, and must not pass for an empty state.
      const listing = await call('GET', objects, { query: { prefix: name, maxResults: '1' } });
      if (listing.status === 404) throw new Error(`there is no bucket "${bucketName}"`);
      return undefined;
    },

    async put(name, bytes, options) {
      const query = { uploadType: 'media', name, ...options.query };
      const headers = {
        'content-type': 'application/json',
        'x-goog-hash': `md5=${hash('md5', bytes, 'base64')}`,
        ...options.headers,
      };
      const reply = await call('POST', `/upload/storage/v1/${objects}`, { query, headers }, bytes);
      return reply.status === 412 ? undefined : asText(jsonOf(reply).generation, 'the generation');
    },

    async delete(name, generation) {
      const query = generation === undefined ? {} : { query: { ifGenerationMatch: generation } };
      const reply = await call('DELETE', `${objects}/${encodeURIComponent(name)}`, query);
      if (reply.status !== 404 && reply.status !== 412) succeeded(reply);
    },

    async names(prefix) {
      const names: string[] = [];
      let pageToken = '';
      do {
        const page = jsonOf(
          await call('GET', objects, { query: { prefix, delimiter: '/', ...(pageToken && { pageToken }) } }),
        );
        names.push(
          ...asList(page.items, 'the objects').map((item) => asText(asObject(item, 'an object').name, 'its name')),
        );
        pageToken = asText(page.nextPageToken ?? '', 'the next page');
      } while (pageToken !== '');
      return names;
    },
  };
}
