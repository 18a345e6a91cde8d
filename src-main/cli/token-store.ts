// What `login` and `logout` share.
import { error, messageOf, Refusal } from '../../shared/diagnostic.ts';
import { storeToken, type CredentialsPlace } from '../install/cli-config/credentials.ts';
import { canonicalHost, loadCliConfig } from '../install/cli-config/load.ts';
import { credentialsFile } from '../install/cli-config/locations.ts';
import type { Invocation } from './command.ts';
import { usageError } from './flags.ts';

export interface TokenStore extends CredentialsPlace {
  readonly host: string;
}

/** Refuses a host whose token is in a file that the user keeps by hand. */
export function openTokenStore([written = '']: readonly string[], { environment }: Invocation): TokenStore {
  const host = canonicalHost(written);
  if (!host)
    throw usageError('Invalid host', `"${written}" is no host name. Write it without https:// and without a path.`);
  const config = loadCliConfig(environment);
  const file = config.tokens.get(host)?.file;
  if (file !== undefined && file !== credentialsFile(environment)) {
    throw usageError('Token is set by hand', `${file} has a credentials block for ${host}. Change or remove it there.`);
  }
  return { host, environment, config };
}

/** Returns where the token was stored or forgotten, if anywhere. */
export async function saveToken(store: TokenStore, token: string | undefined): Promise<string | undefined> {
  try {
    return await storeToken(store.host, token, store);
  } catch (thrown) {
    throw new Refusal(error('Credentials cannot be changed', `${messageOf(thrown)}.`));
  }
}
