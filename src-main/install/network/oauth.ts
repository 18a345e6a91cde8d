// The login protocol: OAuth's authorization code grant with PKCE, redirected to a port on this machine.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import * as z from 'zod';
import type { HttpClient } from './http.ts';
import { parseReply, webUrl } from './registries.ts';

const LOGIN_SERVICE = z.object({
  client: z.string(),
  grant_types: z.array(z.string()).default(['authz_code']),
  authz: z.string(),
  token: z.string(),
  ports: z.tuple([z.int().min(1024), z.int().max(65535)]).optional(),
  scopes: z.array(z.string()).optional(),
});

export type LoginService = z.infer<typeof LOGIN_SERVICE>;

/** Reads the `login.v1` entry of a host. Undefined if it offers no login that we can do. */
export function loginService(entry: unknown): LoginService | undefined {
  const service = LOGIN_SERVICE.safeParse(entry).data;
  return service?.grant_types.includes('authz_code') ? service : undefined;
}

/** Port 0 lets the system choose. */
async function listen(server: Server, [first, last]: readonly [number, number] = [0, 0]): Promise<number> {
  for (let port = first; port <= last; port++) {
    const listening = await once(server.listen(port, '127.0.0.1'), 'listening').catch(() => undefined);
    const address = server.address();
    if (listening && typeof address === 'object' && address) return address.port;
  }
  throw new Error(`none of the ports ${first} to ${last} is free for the browser's answer`);
}

function awaitCode(server: Server, state: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('it was interrupted')));
    server.on('request', (request, response) => {
      const answer = URL.parse(request.url ?? '', 'http://localhost')?.searchParams;
      const isOurs = answer?.get('state') === state;
      response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
      if (!answer || !isOurs) return void response.end('This is not the answer to the login in progress.');
      const code = answer.get('code');
      response.end('You can close this page and go back to the terminal.', () => {
        if (code) resolve(code);
        else reject(new Error(`the host refused it (${answer.get('error_description') ?? answer.get('error')})`));
      });
    });
  });
}

export interface LoginSettings {
  /** Of the discovery document, which the service's addresses may be relative to. */
  readonly base: URL;
  readonly http: HttpClient;
  /** Gets the page at which the user logs in. */
  readonly show: (page: URL) => void;
  readonly signal: AbortSignal;
}

export async function obtainToken(service: LoginService, { base, http, show, signal }: LoginSettings): Promise<string> {
  const [state, verifier] = [randomBytes(16).toString('hex'), randomBytes(32).toString('base64url')];
  const server = createServer();
  try {
    const client = {
      client_id: service.client,
      redirect_uri: `http://localhost:${await listen(server, service.ports)}/login`,
    };
    const page = webUrl(service.authz, base);
    const question = {
      ...client,
      response_type: 'code',
      state,
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
      ...(service.scopes && { scope: service.scopes.join(' ') }),
    };
    for (const [name, value] of Object.entries(question)) page.searchParams.set(name, value);
    signal.throwIfAborted();
    const answered = awaitCode(server, state, signal);
    show(page);
    const form = new URLSearchParams({
      ...client,
      grant_type: 'authorization_code',
      code: await answered,
      code_verifier: verifier,
    });
    const reply = await http.read({ url: webUrl(service.token, base), form });
    return parseReply(reply, z.object({ access_token: z.string().min(1) })).access_token;
  } finally {
    server.close().closeAllConnections();
  }
}
