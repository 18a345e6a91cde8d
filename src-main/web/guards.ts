// Anything on this computer can reach a loopback port, a page in the browser included. These decide who is answered.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { TOKEN_HEADER } from '../../shared/api/transport.ts';

/** Any port, as an SSH tunnel or a container may map ours to another. A rebound DNS name never matches. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

/** Why a request from this place is refused, if it is. */
export function placeProblem({ host = '', origin }: IncomingHttpHeaders): string | undefined {
  if (!LOOPBACK_HOST.test(host)) return 'Groundplan answers only at 127.0.0.1 and localhost.';
  if (origin !== undefined && origin !== `http://${host}`) return 'Groundplan answers only its own page.';
  return undefined;
}

export function hasToken(headers: IncomingHttpHeaders, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(String(headers[TOKEN_HEADER] ?? '')), digest(token));
}
