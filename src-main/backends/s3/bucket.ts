// Objects in the state's bucket, each written with the configured encryption, ACL and checksum.
import { hash } from 'node:crypto';
import { paginateListObjectsV2, S3, type ObjectCannedACL, type PutObjectRequest } from '@aws-sdk/client-s3';
import type { ClientConfig } from '../aws/connect.ts';
import { invalidSetting } from '../backend.ts';
import type { S3Settings } from './settings.ts';

export interface Bucket {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, body: Uint8Array, tags: S3Settings['state_tags']): Promise<void>;
  /** False if there is such an object already. */
  create(key: string, body: Uint8Array, tags: S3Settings['state_tags']): Promise<boolean>;
  delete(key: string): Promise<void>;
  keys(prefix: string): Promise<readonly string[]>;
  close(): void;
}

export function isNamed(thrown: unknown, ...names: readonly string[]): boolean {
  return thrown instanceof Error && names.includes(thrown.name);
}

function customerKeyOf({
  encrypt,
  sse_customer_key: given,
  kms_key_id: kmsKey,
}: S3Settings): Partial<PutObjectRequest> {
  if (!given) return {};
  if (kmsKey) throw invalidSetting('Give "kms_key_id" or "sse_customer_key", not both.');
  const key = Buffer.from(given, 'base64');
  if (key.length !== 32) throw invalidSetting('"sse_customer_key" has to be 32 bytes in base64.');
  return encrypt
    ? { SSECustomerAlgorithm: 'AES256', SSECustomerKey: given, SSECustomerKeyMD5: hash('md5', key, 'base64') }
    : {};
}

function encryptionOf({
  encrypt,
  sse_customer_key: customerKey,
  kms_key_id: kmsKey,
}: S3Settings): Partial<PutObjectRequest> {
  if (!encrypt || customerKey) return {};
  return kmsKey ? { ServerSideEncryption: 'aws:kms', SSEKMSKeyId: kmsKey } : { ServerSideEncryption: 'AES256' };
}

export function openBucket(Bucket: string, settings: S3Settings, config: ClientConfig): Bucket {
  const checksums = settings.skip_s3_checksum ? 'WHEN_REQUIRED' : 'WHEN_SUPPORTED';
  const s3 = new S3({
    ...config,
    forcePathStyle: settings.use_path_style ?? false,
    requestChecksumCalculation: checksums,
    responseChecksumValidation: checksums,
  });
  const customerKey = customerKeyOf(settings);

  async function put(
    Key: string,
    Body: Uint8Array,
    tags: S3Settings['state_tags'],
    IfNoneMatch?: string,
  ): Promise<void> {
    await s3.putObject({
      ...customerKey,
      ...encryptionOf(settings),
      Bucket,
      Key,
      Body,
      IfNoneMatch,
      ContentType: 'application/json',
      ACL: (settings.acl || undefined) as ObjectCannedACL | undefined,
      Tagging: new URLSearchParams(tags).toString() || undefined,
      ChecksumAlgorithm: settings.skip_s3_checksum ? undefined : 'SHA256',
    });
  }

  return {
    put,

    async get(Key) {
      try {
        return await (await s3.getObject({ ...customerKey, Bucket, Key })).Body?.transformToByteArray();
      } catch (thrown) {
        if (isNamed(thrown, 'NoSuchKey')) return undefined;
        throw thrown;
      }
    },

    async create(key, body, tags) {
      try {
        await put(key, body, tags, '*');
        return true;
      } catch (thrown) {
        if (isNamed(thrown, 'PreconditionFailed', 'ConditionalRequestConflict')) return false;
        throw thrown;
      }
    },

    async delete(Key) {
      await s3.deleteObject({ Bucket, Key });
    },

    async keys(Prefix) {
      const keys: string[] = [];
      for await (const page of paginateListObjectsV2({ client: s3 }, { Bucket, Prefix })) {
        keys.push(...(page.Contents ?? []).flatMap(({ Key }) => Key ?? []));
      }
      return keys;
    },

    close: () => s3.destroy(),
  };
}
