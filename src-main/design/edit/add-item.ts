// Adds what was picked from the palette.
import { quote, type ModulePath } from '../../../shared/address/instance.ts';
import { isResource, type NodeAddress } from '../../../shared/address/node.ts';
import { parseProviderSource, sameProvider, type ProviderAddress } from '../../../shared/address/provider.ts';
import type { PaletteItem } from '../../../shared/api/edit.ts';
import { impliedProviderName } from '../../engine/config/blocks/resource.ts';
import { providerNamedIn } from '../../engine/config/provider-wiring.ts';
import { addNode } from './add-node.ts';
import { requireProvider } from './add-provider.ts';
import type { Draft } from './draft.ts';
import { freeName } from './names.ts';

const FIRST_NAMES = new Map([
  ['variable', 'input'],
  ['local', 'value'],
  ['output', 'result'],
]);

export function shortSource({ host, namespace, type }: ProviderAddress, registry: string): string {
  return [...(host === registry ? [] : [host]), namespace, type].join('/');
}

/** The module's name for a provider. It is added to `required_providers` if the module does not know it. */
function localNameOf(draft: Draft, modulePath: ModulePath, provider: ProviderAddress, implied: string): string {
  const { registry } = draft.configuration;
  const { module } = draft.module(modulePath);
  const known = [implied, ...module.requiredProviders.keys()].find((name) =>
    sameProvider(providerNamedIn(module, name, registry), provider),
  );
  if (known !== undefined) return known;
  const name = module.requiredProviders.has(provider.type) ? `${provider.namespace}-${provider.type}` : provider.type;
  requireProvider(draft, modulePath, name, [`source = ${quote(shortSource(provider, registry))}`]);
  return name;
}

/** A resource is named after what it is attached to, if anything, and otherwise `main`. */
export function addItem(
  draft: Draft,
  module: ModulePath,
  { kind, type, provider }: PaletteItem,
  neighbour?: NodeAddress,
): NodeAddress {
  const name = FIRST_NAMES.get(kind) ?? neighbour?.name ?? 'main';
  const node = freeName(draft, { module, kind, name, ...(isResource({ kind }) && { type }) });
  const address = provider === undefined ? undefined : parseProviderSource(provider, draft.configuration.registry);
  const implied = impliedProviderName(type ?? '');
  const localName = address ? localNameOf(draft, module, address, implied) : implied;
  addNode(draft, node, localName === implied ? undefined : [`provider = ${localName}`]);
  return node;
}
