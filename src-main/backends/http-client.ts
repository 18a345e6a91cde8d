// Requests to stores that speak plain HTTP. Every caller's requests are safe to repeat, or check for their own echo.
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { codeOf } from '../../shared/diagnostic.ts';
import type { JsonObject } from '../../shared/exact-json.ts';
import type { Agents } from '../system/agents.ts';
import { asObject } from './format/fields.ts';

export interface Request {
  readonly method: string;
  readonly url: URL;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | string | undefined;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

export interface Retries {
  readonly count: number;
  readonly firstWaitMs: number;
  readonly longestWaitMs: number;
}

export type Send = (request: Request) => Promise<Reply>;

const USUAL_RETRIES: Retries = { count: 4, firstWaitMs: 500, longestWaitMs: 15_000 };
const SILENCE_MS = 120_000;
const MOST_REDIRECTS = 10;
const PASSING_FAULTS = new Set(['ECONNRESET', 'ECONNREFUSED', 'EPIPE', 'ETIMEDOUT', 'EAI_AGAIN']);

async function exchange({ method, url, headers, body }: Request, agents: Agents): Promise<Reply> {
  const [open, agent] = url.protocol === 'https:' ? [httpsRequest, agents.httpsAgent] : [httpRequest, agents.httpAgent];
  const length = method === 'GET' ? {} : { 'content-length': String(Buffer.byteLength(body ?? '')) };
  const options = {
    method,
    agent,
    timeout: SILENCE_MS,
    headers: { 'user-agent': 'Groundplan', ...length, ...headers },
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = open(url, options, resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Error(`${url.host} was silent for ${SILENCE_MS / 1000} seconds`)));
    request.end(body);
  });
  return { status: response.statusCode ?? 0, headers: response.headers, body: await buffer(response) };
}

function redirected(request: Request, { status, headers }: Reply): Request | undefined {
  // The other redirects turn a write into a read, whose success would pass for the write's.
  const followed = request.method === 'GET' ? [301, 302, 303, 307, 308] : [307, 308];
  if (!followed.includes(status) || headers.location === undefined) return undefined;
  const url = new URL(headers.location, request.url);
  // Credentials are for their own host only.
  return { ...request, url, headers: url.origin === request.url.origin ? (request.headers ?? {}) : {} };
}

async function follow(request: Request, agents: Agents, redirects = 0): Promise<Reply> {
  const reply = await exchange(request, agents);
  const next = redirects < MOST_REDIRECTS ? redirected(request, reply) : undefined;
  return next ? follow(next, agents, redirects + 1) : reply;
}

export function httpSender(agents: Agents, retries = USUAL_RETRIES): Send {
  return async (request) => {
    for (let attempt = 0; ; attempt++) {
      let waitMs = retries.firstWaitMs * 2 ** attempt;
      try {
        const reply = await follow(request, agents);
        const busy = reply.status === 429 || (reply.status >= 500 && reply.status !== 501);
        if (!busy || attempt >= retries.count) return reply;
        waitMs = Number(reply.headers['retry-after']) * 1000 || waitMs;
      } catch (thrown) {
        if (!PASSING_FAULTS.has(codeOf(thrown)) || attempt >= retries.count) throw thrown;
      }
      await pause(Math.min(waitMs, retries.longestWaitMs));
    }
  };
}

export function unexpected({ status, body }: Reply): Error {
  const hint = status === 401 || status === 403 ? ' (the credentials were refused)' : '';
  const excerpt = body.toString('utf8', 0, 300).replace(/\s+/g, ' ').trim();
  return new Error(`the server answered ${status}${hint}${excerpt ? `: ${excerpt}` : ''}`);
}

export function succeeded(reply: Reply): Reply {
  if (reply.status < 200 || reply.status > 299) throw unexpected(reply);
  return reply;
}

export function jsonOf(reply: Reply): JsonObject {
  return asObject(JSON.parse(succeeded(reply).body.toString()), "the server's answer");
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}
