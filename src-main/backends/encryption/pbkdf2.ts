// Keys derived from a passphrase, or from the key of another provider.
import { createHash, pbkdf2, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import type { JsonObject } from '../../../shared/exact-json.ts';
import { asCount, asOneOf, asText } from '../format/fields.ts';
import type { Settings } from '../settings.ts';
import type { KeyProvider } from './cipher.ts';

export const PBKDF2_SHAPE = {
  passphrase: 'string',
  key_length: 'number',
  iterations: 'number',
  salt_length: 'number',
  hash_function: 'string',
} as const;

const HASHES = ['sha256', 'sha512'] as const;
const LEAST_ITERATIONS = 200_000;
const LEAST_PASSPHRASE_BYTES = 16;

/** Deriving is slow on purpose, and the same key is asked for by every read. */
const derived = new Map<string, Promise<Buffer>>();

function derive(secret: Buffer, note: JsonObject): Promise<Buffer> {
  const salt = Buffer.from(asText(note.salt, 'its salt'), 'base64');
  const iterations = asCount(note.iterations, '"iterations"');
  const length = asCount(note.key_length, '"key_length"');
  const hash = asOneOf(note.hash_function, HASHES, '"hash_function"');
  const name = createHash('sha256').update(JSON.stringify(note)).update(secret).digest('hex');
  const key = derived.get(name) ?? promisify(pbkdf2)(secret, salt, iterations, length, hash);
  derived.set(name, key);
  return key;
}

export function pbkdf2Keys(
  name: string,
  settings: Settings<typeof PBKDF2_SHAPE>,
  chain: KeyProvider | undefined,
): KeyProvider {
  const { iterations = 600_000, key_length = 32, salt_length = 32, hash_function = 'sha512' } = settings;
  const passphrase = Buffer.from(settings.passphrase ?? '');
  if (chain && passphrase.length > 0) throw new Error('give "passphrase" or "chain", not both');
  if (!chain && passphrase.length < LEAST_PASSPHRASE_BYTES) {
    throw new Error(`the passphrase needs at least ${LEAST_PASSPHRASE_BYTES} characters`);
  }
  if (asCount(iterations, '"iterations"') < LEAST_ITERATIONS)
    throw new Error(`"iterations" has to be ${LEAST_ITERATIONS} or more`);
  if (asCount(salt_length, '"salt_length"') === 0) throw new Error('"salt_length" cannot be zero');
  asOneOf(hash_function, HASHES, '"hash_function"');
  const note = { salt: randomBytes(salt_length).toString('base64'), iterations, hash_function, key_length };

  return {
    async encryptionKey() {
      const source = await chain?.encryptionKey();
      return {
        key: await derive(source?.key ?? passphrase, note),
        notes: new Map([...(source?.notes ?? []), [name, note]]),
      };
    },
    async decryptionKey(notes) {
      const stored = notes.get(name);
      if (!stored) throw new Error(`it was not encrypted with ${name}`);
      return derive((await chain?.decryptionKey(notes)) ?? passphrase, stored);
    },
  };
}
