// The JSON that OpenTofu wraps encrypted data in.
import { isJsonObject, type JsonObject } from '../../../shared/exact-json.ts';
import type { StateVersion } from '../state-file.ts';

export const ENVELOPE_VERSION = 'v0';

/** What each key provider needs to find its key again, by the provider's name. */
export type KeyNotes = ReadonlyMap<string, JsonObject>;

export interface Envelope {
  readonly version: string;
  readonly notes: KeyNotes;
  readonly data: Buffer;
  /** A state's serial and lineage stay readable. */
  readonly label: Partial<StateVersion>;
}

function parseIfObject(text: string): JsonObject | undefined {
  try {
    const json: unknown = JSON.parse(text);
    return isJsonObject(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

function fromBase64(json: unknown): Buffer {
  return Buffer.from(typeof json === 'string' ? json : '', 'base64');
}

/** Undefined if the bytes are not encrypted. */
export function readEnvelope(bytes: Uint8Array): Envelope | undefined {
  if (!Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('"encryption_version"')) return undefined;
  const {
    encryption_version: version,
    meta,
    encrypted_data: data,
    serial,
    lineage,
  } = parseIfObject(new TextDecoder().decode(bytes)) ?? {};
  if (typeof version !== 'string') return undefined;
  const notes = Object.entries(isJsonObject(meta) ? meta : {}).map(
    ([name, note]) => [name, parseIfObject(fromBase64(note).toString()) ?? {}] as const,
  );
  const label = { ...(typeof serial === 'number' && { serial }), ...(typeof lineage === 'string' && { lineage }) };
  return { version, notes: new Map(notes), data: fromBase64(data), label };
}

export function isSealed(bytes: Uint8Array): boolean {
  return readEnvelope(bytes) !== undefined;
}

export function writeEnvelope({ version, notes, data, label }: Envelope): Buffer {
  const meta = Object.fromEntries(
    [...notes].map(([name, note]) => [name, Buffer.from(JSON.stringify(note)).toString('base64')]),
  );
  return Buffer.from(
    JSON.stringify({ ...label, meta, encrypted_data: data.toString('base64'), encryption_version: version }),
  );
}
