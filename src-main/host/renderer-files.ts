// The built window, as both hosts serve it.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { CONTENT_SECURITY_POLICY } from '../../shared/api/transport.ts';
import { rendererFolder } from '../app-root.ts';

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.woff', 'font/woff'],
  ['.woff2', 'font/woff2'],
]);

export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
} as const;

/** Assets are named by their content. A browser keeps compiled code only for what it may cache. */
const KEPT_FOR_GOOD = { 'cache-control': 'max-age=31536000, immutable' } as const;

export interface RendererFile {
  readonly contents: Buffer<ArrayBuffer>;
  readonly headers: Readonly<Record<string, string>>;
}

/** The build is one page and one flat folder, so no other path needs to be understood. */
export async function readRendererFile(urlPath: string): Promise<RendererFile | undefined> {
  const name = urlPath === '/' ? 'index.html' : /^\/(assets\/[\w-][\w.-]*)$/.exec(urlPath)?.[1];
  const type = MEDIA_TYPES.get(extname(name ?? ''));
  if (name === undefined || type === undefined) return undefined;
  const contents = await readFile(join(rendererFolder, name)).catch(() => undefined);
  const caching = name === 'index.html' ? {} : KEPT_FOR_GOOD;
  return contents && { contents, headers: { ...SECURITY_HEADERS, ...caching, 'content-type': type } };
}
