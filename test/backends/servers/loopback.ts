// What the fakes share: a server on loopback, plain or with a certificate of its own.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratchFolder } from '../../support/scratch.ts';
import { condaProgram } from '../../support/toolchain.ts';

export interface Call {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A body that is neither text nor bytes is sent as JSON. */
export type Answer = [status: number, body?: unknown, headers?: Record<string, string>];

export function makeCertificate(...names: string[]) {
  const folder = scratchFolder();
  const [certificateFile, keyFile] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
  const subjects = ['IP:127.0.0.1', ...names.map((name) => `DNS:${name}`)].join(',');
  const words = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test'.split(' ');
  const files = ['-addext', `subjectAltName=${subjects}`, '-out', certificateFile, '-keyout', keyFile];
  execFileSync(condaProgram('openssl'), [...words, ...files], { stdio: 'ignore' });
  return { certificateFile, keyFile, cert: readFileSync(certificateFile), key: readFileSync(keyFile) };
}

export async function serve(answer: (call: Call) => Answer, tls?: { cert: Buffer; key: Buffer }) {
  const scheme = tls ? 'https' : 'http';
  async function respond(request: IncomingMessage, response: ServerResponse) {
    const { method = '', headers } = request;
    const url = new URL(request.url!, `${scheme}://${headers.host}`);
    const [status, body = '', extra] = answer({ method, url, headers, body: await buffer(request) });
    const raw = typeof body === 'string' || body instanceof Uint8Array;
    response.writeHead(status, { 'content-type': 'application/json', ...extra }).end(raw ? body : JSON.stringify(body));
  }
  const listener = (request: IncomingMessage, response: ServerResponse) =>
    void respond(request, response).catch((thrown) => response.writeHead(400).end(String(thrown)));
  const server = (tls ? createSecureServer(tls, listener) : createServer(listener)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  return { host, origin: `${scheme}://${host}`, stop };
}
