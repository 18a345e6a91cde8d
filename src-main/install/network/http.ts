// HTTP for registries and downloads: proxies, extra certificate authorities, redirects, retries and time-outs.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { createSecureContext } from 'node:tls';
import type { Dispatcher } from 'undici';
import { codeOf, messageOf } from '../../../shared/diagnostic.ts';
import { VERSION } from '../../app-root.ts';
import { proxyVariables } from '../../system/proxy.ts';
import { trustedAuthorities } from '../../system/trust.ts';

export interface HttpSettings {
  readonly environment: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  readonly retries?: number;
  /** How long a server may stay silent. A slow download that moves is never cut. */
  readonly timeoutSeconds?: number;
}

export interface HttpRequest {
  readonly url: URL;
  /** Sent to the origin of `url` only, wherever that redirects to. */
  readonly authorization?: string;
  /** Makes it a POST, which is neither repeated nor redirected. */
  readonly form?: URLSearchParams;
}

export interface Reply {
  /** After redirects. */
  readonly url: URL;
  readonly headers: Dispatcher.ResponseData['headers'];
  readonly body: Buffer;
}

export type Progress = (received: number, total: number | undefined) => void;

/** The server answered, with a status that is not a success. */
export class StatusError extends Error {
  readonly status: number;
  readonly retryAfterSeconds: number;

  constructor(url: URL, { statusCode, headers }: Dispatcher.ResponseData) {
    super(`${describeUrl(url)} answered with status ${statusCode}`);
    this.status = statusCode;
    this.retryAfterSeconds = Number(headers['retry-after']) || 0;
  }
}

/** Without the password and the query, which often hold secrets. */
export function describeUrl(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname}`;
}

const MOST_REDIRECTS = 10;
const LARGEST_DOCUMENT = 32 * 1024 * 1024;
const LONGEST_PAUSE_SECONDS = 30;
const PROGRESS_MILLISECONDS = 200;
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const TIMEOUT = /TIMEOUT|ETIMEDOUT/;
const BROKEN_CONNECTION =
  /^(ECONN|EPIPE|EAI_AGAIN|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH|ERR_HTTP2|ERR_STREAM_PREMATURE)/;

function mayPass(thrown: unknown): boolean {
  if (thrown instanceof StatusError) return PASSING_STATUSES.has(thrown.status);
  return TIMEOUT.test(codeOf(thrown)) || BROKEN_CONNECTION.test(codeOf(thrown));
}

async function createDispatcher(environment: NodeJS.ProcessEnv, timeout: number): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import('undici');
  const { HTTP_PROXY: httpProxy, HTTPS_PROXY: httpsProxy, NO_PROXY: noProxy } = proxyVariables(environment);
  const tls = { secureContext: createSecureContext({ ca: trustedAuthorities(environment) }), timeout };
  return new EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy,
    connect: tls,
    requestTls: tls,
    proxyTls: tls,
    headersTimeout: timeout,
    bodyTimeout: timeout,
  });
}

export class HttpClient {
  readonly #settings: HttpSettings;
  readonly #timeoutSeconds: number;
  #dispatcher: Promise<Dispatcher> | undefined;

  constructor(settings: HttpSettings) {
    this.#settings = settings;
    this.#timeoutSeconds = settings.timeoutSeconds || 30;
  }

  async #open({ url: first, authorization, form }: HttpRequest): Promise<Dispatcher.ResponseData & { url: URL }> {
    const { environment, signal } = this.#settings;
    const dispatcher = await (this.#dispatcher ??= createDispatcher(environment, this.#timeoutSeconds * 1000));
    let url = first;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        signal,
        ...(form ? { method: 'POST', body: form.toString() } : { method: 'GET' }),
        headers: {
          'user-agent': `Groundplan/${VERSION}`,
          ...(form && { 'content-type': 'application/x-www-form-urlencoded', accept: 'application/json' }),
          ...(authorization && url.origin === first.origin && { authorization }),
        },
      });
      const { statusCode, headers } = response;
      if (statusCode < 300) return { ...response, url };
      await response.body.dump();
      if (statusCode >= 400 || form || typeof headers.location !== 'string') throw new StatusError(url, response);
      const next = new URL(headers.location, url);
      if (next.protocol !== 'https:' && next.protocol !== url.protocol) {
        throw new Error(`it redirects to ${describeUrl(next)}, which is not encrypted`);
      }
      url = next;
    }
    throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
  }

  #explain(url: URL, thrown: unknown): Error {
    if (thrown instanceof StatusError) return thrown;
    const code = codeOf(thrown);
    let reason = messageOf(thrown) || code;
    if (TIMEOUT.test(code)) reason = `the server was silent for ${this.#timeoutSeconds} seconds`;
    if (/CERT|ISSUER|LEAF/.test(code))
      reason += '; to trust another certificate authority, name its file in SSL_CERT_FILE';
    return new Error(`${describeUrl(url)} could not be fetched: ${reason}`, { cause: thrown });
  }

  async #withRetries<Result>({ url, form }: HttpRequest, attempt: () => Promise<Result>): Promise<Result> {
    const { signal, retries = 2 } = this.#settings;
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (thrown) {
        const asked = thrown instanceof StatusError ? thrown.retryAfterSeconds : 0;
        if (form || failures >= retries || !mayPass(thrown) || asked > LONGEST_PAUSE_SECONDS)
          throw this.#explain(url, thrown);
        await delay(1000 * Math.min(asked || 0.5 * 2 ** failures, LONGEST_PAUSE_SECONDS), undefined, { signal });
      }
    }
  }

  /** Rejects with a `StatusError` unless the answer is a success. So does `download`. */
  read(request: HttpRequest): Promise<Reply> {
    return this.#withRetries(request, async () => {
      const { url, headers, body } = await this.#open(request);
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of body as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (size > LARGEST_DOCUMENT) throw new Error('the answer is larger than 32 MiB');
        chunks.push(chunk);
      }
      return { url, headers, body: Buffer.concat(chunks) };
    });
  }

  /** A cut download starts again from its beginning. */
  download(request: HttpRequest, file: string, progress: Progress): Promise<void> {
    return this.#withRetries(request, async () => {
      const { headers, body } = await this.#open(request);
      const total = Number(headers['content-length']) || undefined;
      const output = createWriteStream(file);
      const ticker = setInterval(() => progress(output.bytesWritten, total), PROGRESS_MILLISECONDS);
      await pipeline(body, output).finally(() => clearInterval(ticker));
      progress(output.bytesWritten, total);
    });
  }
}
