import type { NetConnectOpts } from 'node:net';

export type Protocol = 5 | 6;

export interface Handshake {
  readonly protocol: Protocol;
  readonly endpoint: NetConnectOpts;
  /** Base64 DER; empty without TLS. */
  readonly certificate: string;
}

/** Reads a plugin's first line, such as `1|5|unix|/tmp/plugin1|grpc|`. Throws what is wrong with it. */
export function parseHandshake(line: string): Handshake {
  const [core, protocol, network, address = '', transport, certificate = ''] = line.trim().split('|');
  if (core !== '1' || (network !== 'unix' && network !== 'tcp')) {
    throw new Error(`it printed ${JSON.stringify(line.slice(0, 200))} where a provider announces its address`);
  }
  if ((protocol !== '5' && protocol !== '6') || transport !== 'grpc') {
    throw new Error(
      `it speaks plugin protocol ${protocol}, and Groundplan speaks 5 and 6; choose another version of it`,
    );
  }
  if (network === 'tcp' && certificate === '') throw new Error('it listens on a TCP port without TLS');
  const colon = address.lastIndexOf(':');
  const endpoint =
    network === 'unix' ? { path: address } : { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
  return { protocol: protocol === '5' ? 5 : 6, endpoint, certificate };
}
