// The window's page comes from a scheme of our own: unlike file://, it has an origin, headers and no way to the disk.
import { protocol, session } from 'electron';
import { readRendererFile } from '../host/renderer-files.ts';

const SCHEME = 'groundplan';
export const PAGE = `${SCHEME}://window/`;

/** Must run before the app is ready. */
export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function isOurPage(url: string | undefined): boolean {
  return url?.split('#')[0] === PAGE;
}

export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = await readRendererFile(new URL(url).pathname);
    return file ? new Response(file.contents, { headers: file.headers }) : new Response(null, { status: 404 });
  });
  const allowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
}
