import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { readOptionalText } from '../../system/files.ts';
import { homeFolder } from '../cli-config/locations.ts';

function netrcLogin(url: URL, environment: NodeJS.ProcessEnv): string | undefined {
  const file = environment.NETRC || join(homeFolder(environment), process.platform === 'win32' ? '_netrc' : '.netrc');
  const words = (readOptionalText(file) ?? '').replace(/^\s*#.*$/gm, '').match(/\S+/g) ?? [];
  const machines: Map<string, string>[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    if (word === 'machine' || word === 'default') machines.push(new Map());
    if (['machine', 'login', 'password', 'account'].includes(word)) machines.at(-1)?.set(word, words[++index] ?? '');
  }
  // A "default" entry is ignored: a password goes only to its own host.
  const entry = machines.find((machine) => [url.host, url.hostname].includes(machine.get('machine') ?? ''));
  return entry && `${entry.get('login') ?? ''}:${entry.get('password') ?? ''}`;
}

/** From the URL itself, or else from `.netrc`. */
export function basicAuthorization(url: URL, environment: NodeJS.ProcessEnv): string | undefined {
  const login = url.username ? `${unescape(url.username)}:${unescape(url.password)}` : netrcLogin(url, environment);
  return login === undefined ? undefined : `Basic ${Buffer.from(login).toString('base64')}`;
}
