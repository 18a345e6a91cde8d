// A state in Consul's key-value store: gzipped if asked, and split where it exceeds the size of one value.
import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { asList, asObject, asText } from '../format/fields.ts';
import { succeeded } from '../http-client.ts';
import { keyPath, type Consul } from './api.ts';

const CHUNK_BYTES = 512 * 1024;
/** A transaction has the same limit, for its whole request with the value in base64. */
const LARGEST_WHOLE_VALUE = 380_000;
const GZIP_MARK = 0x1f;

interface ChunkIndex {
  readonly digest: string;
  readonly keys: readonly string[];
}

function indexIn(value: Buffer | undefined): ChunkIndex | undefined {
  // A state may hold the same word among its values, but always has a lineage.
  if (!value?.includes('"current-hash"') || value.includes('"lineage"')) return undefined;
  const index = asObject(JSON.parse(value.toString()), 'the list of chunks');
  const keys = asList(index.chunks, '"chunks"').map((key) => asText(key, 'the key of a chunk'));
  return { digest: asText(index['current-hash'], '"current-hash"'), keys };
}

function chunkFolder(key: string, digest: string): string {
  return `${key.replace(/\/+$/, '')}/tfstate.${digest}/`;
}

function unpack(payload: Buffer): Buffer {
  return payload[0] === GZIP_MARK ? gunzipSync(payload) : payload;
}

export async function readState(consul: Consul, key: string, attempts = 2): Promise<Buffer | undefined> {
  const value = (await consul.get(key))?.value;
  const index = indexIn(value);
  if (!index) return value && unpack(value);
  const chunks = await Promise.all(index.keys.map((chunk) => consul.get(chunk)));
  const present = chunks.flatMap((chunk) => (chunk ? [chunk.value] : []));
  // A writer may have replaced the chunks since their list was read.
  if (present.length < chunks.length && attempts > 1) return readState(consul, key, attempts - 1);
  const state = present.length === chunks.length ? unpack(Buffer.concat(present)) : undefined;
  if (!state || hash('md5', state) !== index.digest)
    throw new Error('its chunks are incomplete or do not match their digest');
  return state;
}

/** The operations that remove the present state's chunks, if it has any. */
export async function chunkRemoval(consul: Consul, key: string, keptDigest?: string): Promise<readonly object[]> {
  const index = indexIn((await consul.get(key))?.value);
  return index && index.digest !== keptDigest ? [{ Verb: 'delete-tree', Key: chunkFolder(key, index.digest) }] : [];
}

/** Stores any chunks, and returns the operations that make them, or the state itself, current. */
export async function prepareWrite(
  consul: Consul,
  key: string,
  state: Uint8Array,
  gzip: boolean,
): Promise<readonly object[]> {
  const payload = gzip ? gzipSync(state) : Buffer.from(state);
  const set = (value: Buffer): object => ({ Verb: 'set', Key: key, Value: value.toString('base64') });
  if (payload.length <= LARGEST_WHOLE_VALUE) return [set(payload), ...(await chunkRemoval(consul, key))];

  const digest = hash('md5', state);
  const chunks: string[] = [];
  for (let start = 0; start < payload.length; start += CHUNK_BYTES) {
    const chunk = chunkFolder(key, digest) + chunks.length;
    succeeded(await consul.call('PUT', keyPath(chunk), {}, payload.subarray(start, start + CHUNK_BYTES)));
    chunks.push(chunk);
  }
  return [
    set(Buffer.from(JSON.stringify({ chunks, 'current-hash': digest }))),
    ...(await chunkRemoval(consul, key, digest)),
  ];
}
