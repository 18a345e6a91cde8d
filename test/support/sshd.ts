import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder, writeFiles } from './scratch.ts';
import { freePort, isListening, startServer } from './servers.ts';
import { condaProgram } from './toolchain.ts';

export const SSH_USER = 'deploy';
export const SSH_PASSWORD = 'open sesame';

export function openSshProgram(name: string): string {
  return condaProgram(name, 'openssh');
}

/** A new key pair in OpenSSH's format, or with `-m PEM` or `-m PKCS8` in those. */
export function generateKey(...options: string[]) {
  const path = join(scratchFolder(), 'key');
  execFileSync(openSshProgram('ssh-keygen'), ['-q', '-N', '', '-t', 'ed25519', ...options, '-f', path]);
  return { path, private: readFileSync(path, 'utf8'), public: readFileSync(`${path}.pub`, 'utf8') };
}

/**
 * OpenSSH on loopback, with one user whose home is a scratch folder. That user exists only in the server's own
 * namespace, so the machine's accounts are neither used nor changed.
 */
export async function startSshd(settings = '') {
  const [folder, home] = [scratchFolder(), scratchFolder()];
  const port = await freePort();
  const hostKeys = { ed25519: generateKey(), ecdsa: generateKey('-t', 'ecdsa') };
  const hash = execFileSync(openSshProgram('openssl'), ['passwd', '-6', SSH_PASSWORD], { encoding: 'utf8' }).trim();
  writeFiles(folder, {
    passwd: `${SSH_USER}:${hash}:1000:1000::${home}:/bin/sh\n`,
    group: `${SSH_USER}:x:1000:\n`,
    authorized_keys: '',
    config: `${settings}
      ListenAddress 127.0.0.1:${port}
      HostKey ${hostKeys.ed25519.path}
      HostKey ${hostKeys.ecdsa.path}
      AuthorizedKeysFile ${join(folder, 'authorized_keys')}
      SetEnv PATH=${dirname(openSshProgram('scp'))}:/usr/bin:/bin
      PidFile none
      StrictModes no
      PerSourcePenalties no`,
  });
  const script = `mount --bind "$1/passwd" /etc/passwd && mount --bind "$1/group" /etc/group &&
    mount -t devpts -o newinstance devpts /dev/pts &&
    exec unshare --user --map-user=1000 --map-group=1000 "$2" -D -e -f "$1/config"`;
  const command = ['unshare', '--user', '--map-root-user', '--mount', 'sh', '-c', script, 'sh', folder];
  const stop = await startServer([...command, openSshProgram('sshd')], () => isListening(port));
  const authorize = (...publicKeys: string[]) => writeFiles(folder, { authorized_keys: publicKeys.join('\n') });
  return { port, home, hostKeys, authorize, stop };
}
