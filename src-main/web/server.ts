// The window over HTTP, on loopback only.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { WINDOW_HEADER } from '../../shared/api/transport.ts';
import { error, messageOf, Refusal } from '../../shared/diagnostic.ts';
import type { Host, HostedWindow } from '../host/host.ts';
import { readRendererFile, SECURITY_HEADERS } from '../host/renderer-files.ts';
import { hasToken, placeProblem } from './guards.ts';

const MOST_REQUEST_BYTES = 32 * 1024 * 1024;

export interface WebServer {
  readonly origin: string;
  /** New for each launch. */
  readonly token: string;
  close(): void;
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { ...SECURITY_HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(reason);
}

async function serveFile(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const file = await readRendererFile(request.url?.split('?')[0] ?? '');
  if (file) response.writeHead(200, file.headers).end(file.contents);
  else refuse(response, 404, 'There is no such page.');
}

async function serveCall(window: HostedWindow, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!(Number(request.headers['content-length']) <= MOST_REQUEST_BYTES)) {
    return refuse(response, 413, 'A request must state its length, which is 32 MB at most.');
  }
  const outcome = await window.call(await json(request));
  response.writeHead(200, { ...SECURITY_HEADERS, 'content-type': 'application/json' }).end(JSON.stringify(outcome));
}

export async function startWebServer(host: Host, port: number): Promise<WebServer> {
  const token = randomBytes(24).toString('base64url');
  /** A window lasts as long as its stream of events. */
  const windows = new Map<string, HostedWindow>();

  function serveEvents(id: string, response: ServerResponse): void {
    const window = host.attach({ send: (message) => response.write(`${JSON.stringify(message)}\n`) });
    windows.set(id, window);
    response.writeHead(200, { ...SECURITY_HEADERS, 'content-type': 'application/x-ndjson' }).flushHeaders();
    response.once('close', () => {
      window.detach();
      windows.delete(id);
    });
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const problem = placeProblem(request.headers);
    if (problem !== undefined) return refuse(response, 403, problem);
    if (request.method === 'GET') return serveFile(request, response);
    if (!hasToken(request.headers, token)) {
      return refuse(response, 401, 'The token is missing or old. Open the address that "groundplan web" printed.');
    }
    const id = String(request.headers[WINDOW_HEADER]);
    const window = windows.get(id);
    if (request.url === '/api/events' && !window) return serveEvents(id, response);
    if (request.url === '/api/call' && window) return serveCall(window, request, response);
    return refuse(response, 404, 'This page is no longer connected. Reload it.');
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((thrown: unknown) => refuse(response, 400, messageOf(thrown)));
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (thrown) {
    throw new Refusal(error(`Cannot listen on port ${port}`, messageOf(thrown)));
  }
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    close: () => server.close().closeAllConnections(),
  };
}
