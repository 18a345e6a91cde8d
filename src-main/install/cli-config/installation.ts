// The `provider_installation` block.
import { OPENTOFU_REGISTRY, parseProviderSource, type ProviderAddress } from '../../../shared/address/provider.ts';
import { entriesOf, listSetting, textSetting, type Setting } from './syntax.ts';

export type InstallMethod = {
  /** Provider addresses in which `*` stands for any part. Without `include`, every provider is included. */
  readonly include: readonly string[];
  readonly exclude: readonly string[];
} & (
  | { readonly kind: 'direct' }
  | { readonly kind: 'filesystem_mirror'; readonly path: string }
  | { readonly kind: 'network_mirror'; readonly url: string }
  | { readonly kind: 'oci_mirror' }
);

export interface Installation {
  readonly methods: readonly InstallMethod[];
  /** The folder with a provider's program, by its source address as written. */
  readonly overrides: ReadonlyMap<string, string>;
}

function readPatterns(method: Setting, name: string): string[] {
  const patterns = listSetting(method, name);
  const invalid = patterns.find((pattern) => !/^([^/]+\/){1,2}[^/]+$/.test(pattern));
  if (invalid !== undefined)
    throw new Error(`"${invalid}" is no provider pattern: write [HOST/]NAMESPACE/TYPE, with * for any`);
  return patterns;
}

function required(kind: string, method: Setting, name: string): string {
  const text = textSetting(method, name);
  if (!text) throw new Error(`a ${kind} block needs "${name}"`);
  return text;
}

function readMethod(kind: string, method: Setting): InstallMethod {
  const patterns = { include: readPatterns(method, 'include'), exclude: readPatterns(method, 'exclude') };
  if (kind === 'direct' || kind === 'oci_mirror') return { kind, ...patterns };
  if (kind === 'filesystem_mirror') return { kind, path: required(kind, method, 'path'), ...patterns };
  if (kind !== 'network_mirror') throw new Error(`"${kind}" is not a way to install providers`);
  const url = required(kind, method, 'url');
  if (URL.parse(url)?.protocol !== 'https:') throw new Error('the "url" of a network_mirror must start with https://');
  return { kind, url, ...patterns };
}

export function readInstallation(block: Setting): Installation {
  const methods: InstallMethod[] = [];
  const overrides = new Map<string, string>();
  for (const [kind, setting] of entriesOf(block)) {
    if (kind !== 'dev_overrides') {
      methods.push(...[setting].flat().map((method) => readMethod(kind, method)));
      continue;
    }
    for (const [source] of entriesOf(setting)) {
      if (!parseProviderSource(source, OPENTOFU_REGISTRY)) throw new Error(`"${source}" is no provider address`);
      overrides.set(source, required(kind, setting, source));
    }
  }
  return { methods, overrides };
}

/** A pattern without a host means the project's `registry`. */
function matchesPattern(pattern: string, provider: ProviderAddress, registry: string): boolean {
  const [type, namespace, host = registry] = pattern.toLowerCase().split('/').reverse();
  const fits = (part: string | undefined, actual: string): boolean => part === '*' || part === actual;
  return (
    fits(type, provider.type) && fits(namespace, provider.namespace) && fits(host.replace(/:443$/, ''), provider.host)
  );
}

export function methodServes(
  { include, exclude }: InstallMethod,
  provider: ProviderAddress,
  registry: string,
): boolean {
  const matches = (pattern: string): boolean => matchesPattern(pattern, provider, registry);
  return !exclude.some(matches) && (include.length === 0 || include.some(matches));
}
