/** Named as Go names them. */
export interface Platform {
  readonly os: string;
  readonly arch: string;
}

const GO_NAMES = new Map(Object.entries({ win32: 'windows', sunos: 'solaris', x64: 'amd64', ia32: '386' }));

export const THIS_PLATFORM: Platform = {
  os: GO_NAMES.get(process.platform) ?? process.platform,
  arch: GO_NAMES.get(process.arch) ?? process.arch,
};

export function platformName({ os, arch }: Platform): string {
  return `${os}_${arch}`;
}

/** Reads `linux_amd64`. */
export function parsePlatform(name: string): Platform | undefined {
  const [, os, arch] = /^([a-z0-9]+)_([a-z0-9]+)$/.exec(name) ?? [];
  return os === undefined || arch === undefined ? undefined : { os, arch };
}
