export const PARALLEL_DOWNLOADS = 6;

/** A project, as far as installing and finding its dependencies needs it. */
export interface InstallPlace {
  /** Absolute: the root module, where the lock file lies. */
  readonly folder: string;
  /** Absolute: `.terraform`, or what `TF_DATA_DIR` names. */
  readonly dataDir: string;
  readonly environment: NodeJS.ProcessEnv;
}

export type InstallEvent = {
  readonly subject: 'provider' | 'module';
  /** A provider's address, or the names of a module's calls joined by dots. */
  readonly name: string;
  readonly version?: string;
} & InstallStage;

export type InstallStage =
  /** `origin` holds no credentials. */
  | { readonly stage: 'started'; readonly origin: string }
  /** In bytes, a few times a second. */
  | { readonly stage: 'progress'; readonly received: number; readonly total?: number }
  /** `note` tells who vouches for a provider, or where a module lies. */
  | { readonly stage: 'installed'; readonly note: string }
  | { readonly stage: 'reused' };

export interface InstallOptions {
  /** Choose the newest allowed versions, whatever is installed or locked. */
  readonly upgrade?: boolean;
  readonly signal?: AbortSignal;
  readonly observe?: (event: InstallEvent) => void;
}
