import { join } from 'node:path';
import { OPENTOFU_REGISTRY, TERRAFORM_REGISTRY } from '../../shared/address/provider.ts';
import { parseFile } from '../../shared/hcl/parse.ts';
import { readOptionalText } from '../system/files.ts';
import { LOCK_FILE } from './lock-file.ts';

/**
 * The host that a short address means: OpenTofu's registry, unless the lock file names HashiCorp's and not OpenTofu's.
 * A damaged lock file still gives an answer, as a folder must open; it is refused when a provider is needed.
 */
export function projectRegistry(folder: string): string {
  const { blocks } = parseFile(LOCK_FILE, readOptionalText(join(folder, LOCK_FILE)) ?? '').body;
  const hosts = new Set(blocks.map(({ labels }) => labels[0]?.value.split('/')[0]));
  return hosts.has(TERRAFORM_REGISTRY) && !hosts.has(OPENTOFU_REGISTRY) ? TERRAFORM_REGISTRY : OPENTOFU_REGISTRY;
}
