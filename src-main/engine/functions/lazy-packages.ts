// Evaluation is synchronous and most runs need none of these, so each is required at its first use.
import { createRequire } from 'node:module';

interface Packages {
  bcryptjs: typeof import('bcryptjs');
  'csv-parse/sync': typeof import('csv-parse/sync');
  'iconv-lite': typeof import('iconv-lite');
  'node:crypto': typeof import('node:crypto');
  'node:zlib': typeof import('node:zlib');
  re2js: typeof import('re2js');
  ssh2: typeof import('ssh2');
  yaml: typeof import('yaml');
}

export const loadPackage: <Name extends keyof Packages>(name: Name) => Packages[Name] = createRequire(import.meta.url);
