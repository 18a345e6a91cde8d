import { BUILT_IN_PROVIDER, printProvider, sameProvider, type ProviderAddress } from '../../shared/address/provider.ts';
import { error, Refusal } from '../../shared/diagnostic.ts';
import type { ProviderHost } from '../engine/provider/provider.ts';
import { cacheFolder } from '../user-folders.ts';
import { builtInProvider } from './built-in/provider.ts';
import type { ReadRemoteState } from './built-in/remote-state.ts';
import type { PluginPool } from './plugin/pool.ts';

export interface LocatedProvider {
  readonly executable: string;
  /** Of the whole package. Without one (a development override), the schema is not cached. */
  readonly hash?: string;
}

/** Rejects with a `Refusal` if the provider is not installed or may not be run. */
export type ProviderLocator = (address: ProviderAddress) => Promise<LocatedProvider>;

export interface HostOptions {
  /** The root module's folder, in which plugins run. */
  readonly folder: string;
  readonly environment: NodeJS.ProcessEnv;
  readonly locate: ProviderLocator;
  readonly readRemoteState: ReadRemoteState;
  /** Turns the providers' own logging on, and receives its lines. They can hold secrets. */
  readonly log?: (provider: ProviderAddress, line: string) => void;
}

export interface PluginHost extends ProviderHost {
  /**
   * Stops the processes that have had no call for this long; ask for their providers again to go on. With zero, the
   * next `configure` reads credentials and files anew, as an apply should after its plan.
   */
  stopUnused(milliseconds: number): Promise<void>;
}

/** Each provider is located once, so make a new host after an init. */
export function createProviderHost({ folder, environment, locate, readRemoteState, log }: HostOptions): PluginHost {
  const builtIn = builtInProvider(readRemoteState);
  const opening = new Map<string, Promise<PluginPool>>();
  const pools: PluginPool[] = [];
  let closed = false;

  async function openPool(address: ProviderAddress): Promise<PluginPool> {
    const [{ executable, hash }, { PluginPool }] = await Promise.all([locate(address), import('./plugin/pool.ts')]);
    if (closed)
      throw new Refusal(error('Provider did not start', `The run ended before ${printProvider(address)} started.`));
    const launch = { executable, providerType: address.type, folder, environment };
    const pool = new PluginPool(
      address,
      { ...launch, ...(log && { log: (line: string) => log(address, line) }) },
      hash === undefined ? undefined : { folder: cacheFolder(environment), packageHash: hash },
    );
    pools.push(pool);
    return pool;
  }

  function poolOf(address: ProviderAddress): Promise<PluginPool> {
    const name = printProvider(address);
    let pool = opening.get(name);
    if (!pool) {
      pool = openPool(address);
      opening.set(name, pool);
      pool.catch(() => opening.delete(name));
    }
    return pool;
  }

  const isBuiltIn = (address: ProviderAddress): boolean => sameProvider(address, BUILT_IN_PROVIDER);
  return {
    schema: async (address) => (isBuiltIn(address) ? builtIn.schema : (await poolOf(address)).schema()),
    unconfigured: async (address) => (isBuiltIn(address) ? builtIn : (await poolOf(address)).unconfigured()),
    configure: async (address, config) =>
      isBuiltIn(address) ? { provider: builtIn, diagnostics: [] } : (await poolOf(address)).configure(config),
    async interrupt() {
      await Promise.all(pools.map((pool) => pool.interrupt()));
    },
    async stopUnused(milliseconds) {
      await Promise.all(pools.map((pool) => pool.stopUnused(milliseconds)));
    },
    async close() {
      closed = true;
      await Promise.all(pools.map((pool) => pool.close()));
    },
  };
}
