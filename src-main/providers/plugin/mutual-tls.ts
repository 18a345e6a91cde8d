// On Windows a plugin listens on a TCP port that every local user can reach, so each side proves who it is with a
// certificate made for this one process.
import 'reflect-metadata';
import * as x509 from '@peculiar/x509';
import { KeyObject, X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { connect } from 'node:tls';

export interface ClientIdentity {
  /** PEM, for the plugin's environment. */
  readonly certificate: string;
  /** `serverCertificate` is base64 DER, as the handshake gives it. */
  secure(socket: Socket, serverCertificate: string): Socket;
}

const KEY = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY = 24 * 60 * 60 * 1000;

export async function createClientIdentity(): Promise<ClientIdentity> {
  const keys = await crypto.subtle.generateKey(KEY, true, ['sign', 'verify']);
  const issued = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=localhost',
    keys,
    signingAlgorithm: KEY,
    notBefore: new Date(Date.now() - DAY),
    notAfter: new Date(Date.now() + DAY),
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature | x509.KeyUsageFlags.keyCertSign),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.clientAuth]),
    ],
  });
  const certificate = issued.toString('pem');
  return {
    certificate,
    secure: (socket, serverCertificate) =>
      connect({
        socket,
        servername: 'localhost',
        ALPNProtocols: ['h2'],
        ca: new X509Certificate(Buffer.from(serverCertificate, 'base64')).toString(),
        cert: certificate,
        key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }),
        rejectUnauthorized: true,
        // Plugins have P-521 keys, which Electron's BoringSSL does not offer unasked.
        sigalgs: 'ecdsa_secp521r1_sha512:ecdsa_secp256r1_sha256:rsa_pss_rsae_sha256',
        ecdhCurve: 'X25519:P-256:P-521',
      }),
  };
}
