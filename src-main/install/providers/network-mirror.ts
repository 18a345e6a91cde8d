// The provider network mirror protocol: static JSON files beside the archives.
import * as z from 'zod';
import { printProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import { parseVersion, printVersion } from '../../../shared/versions.ts';
import { describeUrl, type Reply } from '../network/http.ts';
import { asFolder, parseReply, webUrl, type Registries } from '../network/registries.ts';
import { platformName } from './platform.ts';
import type { ProviderSource } from './source.ts';

const INDEX = z.object({ versions: z.record(z.string(), z.unknown()).nullish() });
const RELEASE = z.object({
  archives: z.record(z.string(), z.object({ url: z.string(), hashes: z.array(z.string()).nullish() })),
});

export function networkMirror(address: string, registries: Registries): ProviderSource {
  const base = asFolder(new URL(address));
  // "./" keeps a host with a port from being read as a URL's scheme.
  const ask = (provider: ProviderAddress, file: string): Promise<Reply | undefined> =>
    registries.ask(base.host, new URL(`./${printProvider(provider)}/${file}`, base));
  return {
    describe: () => describeUrl(base),
    async list(provider) {
      const reply = await ask(provider, 'index.json');
      const names = Object.keys((reply && parseReply(reply, INDEX).versions) ?? {});
      return { versions: names.flatMap((name) => parseVersion(name) ?? []), warnings: [] };
    },
    async offer({ provider, version, platform }) {
      const reply = await ask(provider, `${printVersion(version)}.json`);
      const archive = reply && parseReply(reply, RELEASE).archives[platformName(platform)];
      if (!reply || !archive) return undefined;
      const url = webUrl(archive.url, reply.url);
      const expected = archive.hashes ?? [];
      return {
        kind: 'download',
        origin: describeUrl(base),
        vouching: {
          expected,
          trusted: [],
          note: expected.length > 0 ? "matches the mirror's checksum" : 'without a checksum',
        },
        download: (file, progress) => registries.http.download({ url }, file, progress),
      };
    },
  };
}
