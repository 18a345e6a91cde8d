export const SCHEME = 'groundplan';
const PAGE = `${SCHEME}://window/`;

export function pageAddress(folder: string | undefined): string {
  return folder === undefined ? PAGE : `${PAGE}#${new URLSearchParams({ folder }).toString()}`;
}

export function isOurPage(url: string | undefined): boolean {
  return url?.split('#')[0] === PAGE;
}

/** The address to give to the browser, if it may have it. Any other scheme would start some other program. */
export function webLink(url: string): string | undefined {
  try {
    const { protocol, href } = new URL(url);
    return protocol === 'https:' ? href : undefined;
  } catch {
    return undefined;
  }
}
