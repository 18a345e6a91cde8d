// State in Google Cloud Storage. A lock is an object of its own, and the lock's id is that object's generation.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { closeAgents, createAgents } from '../../system/agents.ts';
import {
  invalidSetting,
  LockHeld,
  requireHolder,
  withDefaultFirst,
  type BackendContext,
  type BackendType,
  type StateStore,
} from '../backend.ts';
import { httpSender } from '../http-client.ts';
import { parseLockInfo, printLockInfo, type LockInfo } from '../lock-info.ts';
import { fileText, required, settingPath } from '../setting-values.ts';
import type { Settings } from '../settings.ts';
import { customerKeyHeaders, openBucket, type Bucket, type ObjectOptions } from './bucket.ts';
import { SIGN_IN_SHAPE, signIn } from './sign-in.ts';

const shape = {
  ...SIGN_IN_SHAPE,
  bucket: 'string',
  prefix: 'string',
  encryption_key: 'string',
  kms_encryption_key: 'string',
  storage_custom_endpoint: 'string',
} as const;

const STATE_ENDING = '.tfstate';
const NO_OBJECT_YET = '0';

function encryptionOf(settings: Settings<typeof shape>, context: BackendContext): ObjectOptions {
  const given = settings.encryption_key || context.environment.GOOGLE_ENCRYPTION_KEY;
  const kmsKeyName = settings.kms_encryption_key || context.environment.GOOGLE_KMS_ENCRYPTION_KEY;
  if (given && kmsKeyName) throw invalidSetting('Give "encryption_key" or "kms_encryption_key", not both.');
  if (!given) return kmsKeyName ? { query: { kmsKeyName } } : {};
  const key = Buffer.from((existsSync(settingPath(given, context)) && fileText(given, context)) || given, 'base64');
  if (key.length !== 32)
    throw invalidSetting('"encryption_key" has to be 32 bytes in base64, or a file that holds them.');
  return { headers: customerKeyHeaders(key) };
}

function gcsStore(bucket: Bucket, base: string, name: string, encryption: ObjectOptions): StateStore {
  const [stateName, lockName] = [name + STATE_ENDING, `${name}.tflock`];
  const location = `${base}/${stateName}`;
  /** Since the last read: the generation that the next write has to find. */
  let expected: string | undefined;

  async function lockObject(): Promise<{ readonly note: LockInfo; readonly generation: string } | undefined> {
    const found = await bucket.get(lockName);
    return found && { note: parseLockInfo(found.bytes.toString()), generation: found.generation };
  }

  async function holder(): Promise<LockInfo | undefined> {
    const found = await lockObject();
    return found && { ...found.note, ID: found.generation };
  }

  return {
    location,
    holder,

    async read() {
      const found = await bucket.get(stateName, encryption);
      expected = found?.generation ?? NO_OBJECT_YET;
      return found?.bytes;
    },

    async write({ bytes }) {
      const query = { ...encryption.query, ...(expected !== undefined && { ifGenerationMatch: expected }) };
      const written = await bucket.put(stateName, bytes, { ...encryption, query });
      // A repeated request fails its precondition because of its own first attempt.
      const found = written === undefined ? await bucket.get(stateName, encryption) : undefined;
      if (written === undefined && !found?.bytes.equals(bytes))
        throw new Error('somebody else has written it meanwhile');
      expected = written ?? found?.generation;
    },

    async lock(info) {
      const note = printLockInfo({ ...info, Path: `${base}/${lockName}` });
      const created = await bucket.put(lockName, note, { query: { ifGenerationMatch: NO_OBJECT_YET } });
      const found = created === undefined ? await lockObject() : { note: info, generation: created };
      if (found?.note.ID !== info.ID) throw new LockHeld(location, found && { ...found.note, ID: found.generation });
      return {
        isHeld: async () => (await lockObject())?.generation === found.generation,
        release: () => bucket.delete(lockName, found.generation),
      };
    },

    async forceUnlock(id) {
      requireHolder(await holder(), id, location);
      await bucket.delete(lockName, id);
    },
  };
}

export const backendType: BackendType<typeof shape> = {
  shape,

  async open(settings, context) {
    const { environment } = context;
    const name = required(settings.bucket, 'bucket');
    const prefix = posix.join('/', settings.prefix ?? '', '/').slice(1);
    const domain = settings.universe_domain || environment.GOOGLE_BACKEND_UNIVERSE_DOMAIN || 'googleapis.com';
    const endpoint = new URL(
      settings.storage_custom_endpoint ||
        environment.GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT ||
        environment.GOOGLE_STORAGE_CUSTOM_ENDPOINT ||
        `https://storage.${domain}/storage/v1/`,
    );
    const encryption = encryptionOf(settings, context);
    const agents = createAgents(environment);
    const bucket = openBucket({
      endpoint,
      name,
      signedHeaders: await signIn(settings, context),
      send: httpSender(agents),
    });
    return {
      namedWorkspaces: true,
      store: (workspace) => gcsStore(bucket, `gs://${name}`, prefix + workspace, encryption),

      async workspaces() {
        const states = (await bucket.names(prefix)).filter((found) => found.endsWith(STATE_ENDING));
        return withDefaultFirst(states.map((found) => posix.basename(found, STATE_ENDING)));
      },

      deleteWorkspace: (workspace) => bucket.delete(prefix + workspace + STATE_ENDING),
      close: () => closeAgents(agents),
    };
  },
};
