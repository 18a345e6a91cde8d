import { readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { getCACertificates } from 'node:tls';
import { isFolder } from './files.ts';

/** Node's certificate authorities, the system's, and those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name. */
export function trustedAuthorities(environment: NodeJS.ProcessEnv): string[] {
  const folders = (environment.SSL_CERT_DIR ?? '').split(delimiter).filter(isFolder);
  const listed = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const files = [environment.SSL_CERT_FILE ?? '', environment.NODE_EXTRA_CA_CERTS ?? '', ...listed].filter((file) =>
    statSync(file, { throwIfNoEntry: false })?.isFile(),
  );
  return [
    ...getCACertificates('default'),
    ...getCACertificates('system'),
    ...files.map((file) => readFileSync(file, 'utf8')),
  ];
}
