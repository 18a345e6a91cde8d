import { createPrivateKey, type KeyObject } from 'node:crypto';
import ssh2, { type ParsedKey, type ServerHostKeyAlgorithm } from 'ssh2';

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** SSH's strings: each after its length. */
function fields(...parts: readonly (Buffer | string)[]): Buffer {
  return Buffer.concat(parts.flatMap((part) => [uint32(Buffer.byteLength(part)), Buffer.from(part)]));
}

/** As in OpenSSH's PROTOCOL.key, without a cipher. */
function ed25519ForOpenSsh(key: KeyObject): string {
  const { x = '', d = '' } = key.export({ format: 'jwk' });
  const [point, seed] = [Buffer.from(x, 'base64url'), Buffer.from(d, 'base64url')];
  const secret = Buffer.concat([uint32(0), uint32(0), fields('ssh-ed25519', point, Buffer.concat([seed, point]), '')]);
  const padding = Buffer.from([1, 2, 3, 4, 5, 6, 7].slice(0, (8 - (secret.length % 8)) % 8));
  const file = Buffer.concat([
    Buffer.from('openssh-key-v1\0'),
    fields('none', 'none', ''),
    uint32(1),
    fields(fields('ssh-ed25519', point), Buffer.concat([secret, padding])),
  ]);
  return `-----BEGIN OPENSSH PRIVATE KEY-----\n${file.toString('base64')}\n-----END OPENSSH PRIVATE KEY-----\n`;
}

/** ssh2 does not read PKCS #8, which is what `tls_private_key` gives for Ed25519. */
function fromPkcs8(pem: string): string {
  const key = createPrivateKey(pem);
  if (key.asymmetricKeyType === 'ed25519') return ed25519ForOpenSsh(key);
  return key.export({ format: 'pem', type: key.asymmetricKeyType === 'rsa' ? 'pkcs1' : 'sec1' }).toString();
}

export function readPrivateKey(text: string): ParsedKey {
  const pem = text.trim().replaceAll('\r\n', '\n');
  const key = ssh2.utils.parseKey(pem.startsWith('-----BEGIN PRIVATE KEY-----') ? fromPkcs8(pem) : pem);
  if (!(key instanceof Error) && key.isPrivateKey()) return key;
  if (key instanceof Error && /encrypted/i.test(key.message + pem.slice(0, 40))) {
    throw new Error('The private key has a passphrase. Load it into an SSH agent, or give a key without one.');
  }
  throw new Error('The private key cannot be read. Give the contents of the key, as with file(), not its path.');
}

export function readPublicKey(text: string | Buffer): ParsedKey | undefined {
  const key = ssh2.utils.parseKey(text.toString().trim());
  return key instanceof Error ? undefined : key;
}

/** A host has several keys, and must be asked for the one that we know. */
export function algorithmsFor(hostKey: ParsedKey): ServerHostKeyAlgorithm[] {
  return hostKey.type === 'ssh-rsa' ? ['rsa-sha2-512', 'rsa-sha2-256', 'ssh-rsa'] : [hostKey.type];
}
