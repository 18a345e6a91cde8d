// The provider registry protocol. A package is trusted through a chain: its hash is in a list that a listed key signed.
import * as z from 'zod';
import { OPENTOFU_REGISTRY, type ProviderAddress } from '../../../shared/address/provider.ts';
import { parseVersion, printVersion } from '../../../shared/versions.ts';
import { describeUrl, type Reply } from '../network/http.ts';
import { parseReply, webUrl, type Registries } from '../network/registries.ts';
import type { ProviderSource, Vouching } from './source.ts';

const VERSIONS = z.object({
  versions: z.array(z.object({ version: z.string() })).nullish(),
  warnings: z.array(z.string()).nullish(),
});

const PACKAGE = z.object({
  protocols: z.array(z.string()).nullish(),
  os: z.string(),
  arch: z.string(),
  filename: z.string(),
  download_url: z.string(),
  shasum: z.hex().length(64),
  shasums_url: z.string(),
  shasums_signature_url: z.string(),
  signing_keys: z.object({ gpg_public_keys: z.array(z.object({ ascii_armor: z.string() })).nullish() }).nullish(),
});

/** Hashes by file name. */
function readChecksums(list: Buffer): Map<string, string> {
  const lines = list.toString().matchAll(/^([0-9a-f]{64})\s+\*?(\S+)\s*?$/gim);
  return new Map([...lines].map(([, digest = '', name = '']) => [name, `zh:${digest.toLowerCase()}`]));
}

async function vouchingFor(
  host: string,
  details: z.infer<typeof PACKAGE>,
  base: URL,
  { http, environment }: Registries,
): Promise<Vouching> {
  const fetchFile = async (address: string): Promise<Buffer> => (await http.read({ url: webUrl(address, base) })).body;
  const list = await fetchFile(details.shasums_url);
  const checksums = readChecksums(list);
  const hash = `zh:${details.shasum.toLowerCase()}`;
  if (checksums.get(details.filename) !== hash) {
    throw new Error(`the registry's checksum for ${details.filename} is not the one in the publisher's list`);
  }
  const hashes = { expected: [hash], trusted: [...checksums.values()] };

  const keys = (details.signing_keys?.gpg_public_keys ?? []).map((key) => key.ascii_armor);
  if (keys.length === 0) {
    // OpenTofu's registry has the keys only of publishers who sent them in.
    if (host === OPENTOFU_REGISTRY && environment.OPENTOFU_ENFORCE_GPG_VALIDATION !== 'true') {
      return { ...hashes, note: 'not signed, as the registry has no key for it' };
    }
    throw new Error('the registry lists no key to check its signature with');
  }
  const { verifySignature } = await import('./signature.ts');
  const { keyId, expired } = await verifySignature(list, await fetchFile(details.shasums_signature_url), keys);
  const note = `signed with key ${keyId}`;
  if (!expired) return { ...hashes, note };
  if (environment.OPENTOFU_ENFORCE_GPG_EXPIRATION === 'true') throw new Error(`it is ${note}, which has expired`);
  return { ...hashes, note, warning: `It is ${note}, which has expired.` };
}

export function providerRegistry(registries: Registries): ProviderSource {
  async function ask({ host, namespace, type }: ProviderAddress, path: string): Promise<Reply | undefined> {
    return registries.ask(
      host,
      new URL(`${namespace}/${type}/${path}`, await registries.serviceUrl(host, 'providers')),
    );
  }
  return {
    describe: ({ host }) => host,
    async list(provider) {
      const reply = await ask(provider, 'versions');
      const { versions, warnings } = reply ? parseReply(reply, VERSIONS) : {};
      return {
        versions: (versions ?? []).flatMap(({ version }) => parseVersion(version) ?? []),
        warnings: warnings ?? [],
      };
    },
    async offer({ provider, version, platform: { os, arch } }) {
      const reply = await ask(provider, `${printVersion(version)}/download/${os}/${arch}`);
      if (!reply) return undefined;
      const details = parseReply(reply, PACKAGE);
      if (details.os !== os || details.arch !== arch)
        throw new Error(`the registry offers a build for ${details.os}_${details.arch}`);
      if (details.protocols?.length && !details.protocols.some((protocol) => /^[56](\.|$)/.test(protocol))) {
        throw new Error(`it speaks plugin protocol ${details.protocols.join(', ')}, and Groundplan speaks 5 and 6`);
      }
      const url = webUrl(details.download_url, reply.url);
      return {
        kind: 'download',
        origin: describeUrl(url),
        vouching: await vouchingFor(provider.host, details, reply.url, registries),
        download: (file, progress) => registries.http.download({ url }, file, progress),
      };
    },
  };
}
