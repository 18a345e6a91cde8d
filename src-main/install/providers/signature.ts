import * as openpgp from 'openpgp';
import { messageOf } from '../../../shared/diagnostic.ts';

export interface Signer {
  readonly keyId: string;
  /** The key was good when it signed, and is not any more. */
  readonly expired: boolean;
}

/** Publishers' keys can be many years old. This admits what OpenTofu's library admits. */
const TOLERANCE = {
  rejectPublicKeyAlgorithms: new Set<openpgp.enums.publicKey>(),
  rejectMessageHashAlgorithms: new Set([openpgp.enums.hash.md5, openpgp.enums.hash.ripemd]),
  minRSABits: 1024,
  allowMissingKeyFlags: true,
};

async function hasExpired(key: openpgp.Key): Promise<boolean> {
  const end = await key.getExpirationTime();
  return end instanceof Date && end.getTime() < Date.now();
}

/** Checks a detached signature against the keys that the registry lists. Throws why it does not hold. */
export async function verifySignature(
  document: Uint8Array,
  detached: Uint8Array,
  armoredKeys: readonly string[],
): Promise<Signer> {
  try {
    const rings = await Promise.all(armoredKeys.map((armored) => openpgp.readKeys({ armoredKeys: armored })));
    const signature = await openpgp.readSignature({ binarySignature: detached });
    const [keyId] = signature.getSigningKeyIDs();
    const key = rings.flat().find((candidate) => keyId && candidate.getKeys(keyId).length > 0);
    if (!key) throw new Error(`it was made with key ${keyId?.toHex().toUpperCase()}, which the registry does not list`);
    const message = await openpgp.createMessage({ binary: document });
    // Without a date, expiry is not checked: an extended key has lost the self-signature that was current back then.
    const config = { ...TOLERANCE, allowInsecureVerificationWithReformattedKeys: true };
    await openpgp.verify({ message, signature, verificationKeys: key, expectSigned: true, date: null, config });
    return { keyId: key.getKeyID().toHex().toUpperCase(), expired: await hasExpired(key) };
  } catch (thrown) {
    throw new Error(`the signature of its checksums is not valid: ${messageOf(thrown)}`, { cause: thrown });
  }
}
