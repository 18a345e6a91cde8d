// Which registries and mirrors serve a provider, and the choice of a version among them.
import { resolve } from 'node:path';
import { printProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import {
  compareVersions,
  printConstraints,
  printVersion,
  satisfiesProvider,
  type Version,
} from '../../../shared/versions.ts';
import { methodServes, type InstallMethod } from '../cli-config/installation.ts';
import type { CliConfig } from '../cli-config/load.ts';
import { impliedMirrors } from '../cli-config/locations.ts';
import type { InstallPlace } from '../context.ts';
import type { Registries } from '../network/registries.ts';
import { projectRegistry } from '../project-registry.ts';
import { filesystemMirror, mirroredVersions } from './filesystem-mirror.ts';
import type { PackageId } from './layout.ts';
import { platformName } from './platform.ts';
import type { Wanted } from './requirements.ts';
import type { Offer, ProviderSource } from './source.ts';

export const EVERY_PROVIDER = { include: [], exclude: [] } as const;

export class Sources {
  readonly #place: InstallPlace;
  readonly #config: CliConfig;
  readonly #methods: readonly InstallMethod[] | undefined;
  readonly #signal: AbortSignal | undefined;
  #registries: Promise<Registries> | undefined;

  /** `methods` replace those of the CLI configuration. */
  constructor(
    place: InstallPlace,
    config: CliConfig,
    methods: readonly InstallMethod[] | undefined,
    signal?: AbortSignal,
  ) {
    this.#place = place;
    this.#config = config;
    this.#methods = methods ?? config.installation?.methods;
    this.#signal = signal;
  }

  /** Without settings, a provider that lies in one of the implied mirrors is taken only from there. */
  #methodsFor(provider: ProviderAddress): readonly InstallMethod[] {
    const { folder, environment } = this.#place;
    if (this.#methods) {
      const registry = projectRegistry(folder);
      return this.#methods.filter((method) => methodServes(method, provider, registry));
    }
    const mirrors = impliedMirrors(folder, environment).filter((path) => mirroredVersions(path, provider).length > 0);
    if (mirrors.length === 0) return [{ kind: 'direct', ...EVERY_PROVIDER }];
    return mirrors.map((path) => ({ kind: 'filesystem_mirror', path, ...EVERY_PROVIDER }));
  }

  async #open(method: InstallMethod): Promise<ProviderSource> {
    if (method.kind === 'filesystem_mirror') return filesystemMirror(resolve(this.#place.folder, method.path));
    if (method.kind === 'oci_mirror')
      throw new Error('Groundplan cannot install from an oci_mirror; use a network_mirror');
    const registries = await (this.#registries ??= import('../network/registries.ts').then(
      ({ Registries }) => new Registries(this.#place.environment, this.#config, this.#signal),
    ));
    if (method.kind === 'direct') return (await import('./registry.ts')).providerRegistry(registries);
    return (await import('./network-mirror.ts')).networkMirror(method.url, registries);
  }

  async #searched(provider: ProviderAddress): Promise<string> {
    const sources = await Promise.all(this.#methodsFor(provider).map((method) => this.#open(method)));
    return (
      sources.map((source) => source.describe(provider)).join(' or ') || 'any source that the CLI configuration allows'
    );
  }

  /** The newest version that the constraints allow, in any source. */
  async newest({ provider, constraints }: Wanted, diagnostics: Diagnostic[]): Promise<Version> {
    const listings = await Promise.all(
      this.#methodsFor(provider).map(async (method) => (await this.#open(method)).list(provider)),
    );
    for (const text of listings.flatMap(({ warnings }) => warnings)) {
      diagnostics.push(warning(`The registry's note on ${printProvider(provider)}`, text));
    }
    const versions = listings.flatMap((listing) => listing.versions).sort(compareVersions);
    const chosen = versions.findLast((version) => satisfiesProvider(version, constraints));
    if (chosen) return chosen;
    const latest = versions.at(-1);
    const searched = await this.#searched(provider);
    if (!latest) throw new Error(`it is not in ${searched}; check its "source" in required_providers`);
    const asked = constraints.length > 0 ? `matches "${printConstraints(constraints)}"` : 'is a release';
    throw new Error(`no version in ${searched} ${asked}; the newest is ${printVersion(latest)}`);
  }

  /** From the first source that has the build. */
  async offer(id: PackageId): Promise<Offer> {
    for (const method of this.#methodsFor(id.provider)) {
      const offer = await (await this.#open(method)).offer(id);
      if (offer) return offer;
    }
    throw new Error(
      `version ${printVersion(id.version)} for ${platformName(id.platform)} is not in ${await this.#searched(id.provider)}`,
    );
  }
}
