import type { ProviderAddress } from '../../../shared/address/provider.ts';
import type { Version } from '../../../shared/versions.ts';
import type { Progress } from '../network/http.ts';
import type { PackageId } from './layout.ts';

export interface Listing {
  /** Empty if the source does not know the provider. */
  readonly versions: readonly Version[];
  readonly warnings: readonly string[];
}

/** What a source says about a package's content. */
export interface Vouching {
  /** The package has to match one of them, unless there are none. */
  readonly expected: readonly string[];
  /** Go into the lock file unseen: the signed hashes of all platforms. */
  readonly trusted: readonly string[];
  /** For people: `signed with key 34365D9472D7468F`. */
  readonly note: string;
  readonly warning?: string;
}

export type Offer = { readonly origin: string; readonly vouching: Vouching } & (
  | { readonly kind: 'folder' | 'archive'; readonly path: string }
  | { readonly kind: 'download'; readonly download: (file: string, progress: Progress) => Promise<void> }
);

/** A registry or a mirror. Its calls reject with the reason when it cannot be asked. */
export interface ProviderSource {
  /** For messages. */
  describe(provider: ProviderAddress): string;
  list(provider: ProviderAddress): Promise<Listing>;
  /** Undefined if it does not have this build. */
  offer(id: PackageId): Promise<Offer | undefined>;
}
