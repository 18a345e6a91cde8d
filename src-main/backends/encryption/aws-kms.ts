// Data keys from AWS KMS. The encrypted form of each travels with the data that it protects.
import type { KMS } from '@aws-sdk/client-kms';
import { AWS_SHAPE } from '../aws/shape.ts';
import type { BackendContext } from '../backend.ts';
import { asOneOf, asText } from '../format/fields.ts';
import type { Settings } from '../settings.ts';
import type { KeyProvider } from './cipher.ts';

export const AWS_KMS_SHAPE = { ...AWS_SHAPE, kms_key_id: 'string', key_spec: 'string' } as const;

export function awsKmsKeys(
  name: string,
  settings: Settings<typeof AWS_KMS_SHAPE>,
  context: BackendContext,
): KeyProvider {
  const KeyId = asText(settings.kms_key_id, '"kms_key_id"');
  const KeySpec = asOneOf(settings.key_spec, ['AES_128', 'AES_256'], '"key_spec"');
  const keys = new Map<string, Buffer>();
  let fresh: ReturnType<KeyProvider['encryptionKey']> | undefined;

  async function withKms<Result>(call: (kms: KMS) => Promise<Result>): Promise<Result> {
    const [sdk, { connectAws }] = await Promise.all([import('@aws-sdk/client-kms'), import('../aws/connect.ts')]);
    const kms = new sdk.KMS((await connectAws(settings, context)).configFor('KMS'));
    try {
      return await call(kms);
    } finally {
      kms.destroy();
    }
  }

  async function generate(): ReturnType<KeyProvider['encryptionKey']> {
    const { Plaintext = [], CiphertextBlob = [] } = await withKms((kms) => kms.generateDataKey({ KeyId, KeySpec }));
    const blob = Buffer.from(CiphertextBlob).toString('base64');
    const key = Buffer.from(Plaintext);
    keys.set(blob, key);
    return { key, notes: new Map([[name, { ciphertext_blob: blob }]]) };
  }

  return {
    encryptionKey: () => (fresh ??= generate()),
    async decryptionKey(notes) {
      const blob = notes.get(name)?.ciphertext_blob;
      if (typeof blob !== 'string') throw new Error(`it was not encrypted with ${name}`);
      const known = keys.get(blob);
      if (known) return known;
      const { Plaintext = [] } = await withKms((kms) =>
        kms.decrypt({ KeyId, CiphertextBlob: Buffer.from(blob, 'base64') }),
      );
      const key = Buffer.from(Plaintext);
      keys.set(blob, key);
      return key;
    },
  };
}
