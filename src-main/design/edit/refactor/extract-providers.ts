// The provider configurations that the blocks of an extracted module use.
import { quote } from '../../../../shared/address/instance.ts';
import { printLocal } from '../../../../shared/address/node.ts';
import { BUILT_IN_PROVIDER, sameProvider } from '../../../../shared/address/provider.ts';
import { callsIn } from '../../../../shared/hcl/traversals.ts';
import type { Body } from '../../../../shared/hcl/tree.ts';
import type { ModuleNode, ProviderReference } from '../../../engine/config/model.ts';
import { providerNamedIn } from '../../../engine/config/provider-wiring.ts';
import { shortSource } from '../add-item.ts';
import type { Declaration } from '../declarations.ts';
import type { Draft } from '../draft.ts';
import { refuse } from '../refuse.ts';
import { blockCode } from '../text/code.ts';

type Use = Pick<ProviderReference, 'localName' | 'alias' | 'key'>;

function providerFunctionsIn({ attributes, blocks }: Body): Use[] {
  const own = attributes
    .flatMap(({ expression }) => callsIn(expression))
    .flatMap(({ name }) => {
      const [prefix, localName, ...rest] = name.split('::');
      return prefix === 'provider' && localName ? [{ localName, alias: rest.length > 1 ? rest[0] : undefined }] : [];
    });
  return [...own, ...blocks.flatMap(({ body }) => providerFunctionsIn(body))];
}

/** The default configurations that a called module, or one below it, inherits. */
function inheritedBy({ module, children, origin }: ModuleNode): Use[] {
  if (origin?.call.providers) return origin.call.providers.map(({ inParent }) => inParent);
  const own = [...module.resources.values()].map(({ providerReference: { localName } }) => ({ localName }));
  return [...own, ...[...children.values()].flatMap(inheritedBy).map(({ localName }) => ({ localName }))];
}

function usesOf(home: ModuleNode, { node, block }: Declaration): Use[] {
  const resource = home.module.resources.get(printLocal(node));
  const child = node.kind === 'module' ? home.children.get(node.name) : undefined;
  const inherited = (child ? inheritedBy(child) : []).filter(
    ({ localName, alias }) =>
      alias !== undefined || home.module.requiredProviders.has(localName) || home.module.providers.has(localName),
  );
  return [...(resource ? [resource.providerReference] : []), ...inherited, ...providerFunctionsIn(block.body)];
}

export interface ProviderPassing {
  /** The new module's `terraform` block, if it needs one. */
  readonly requirements?: string;
  /** The `providers` argument of its call, if inheriting the defaults is not enough. */
  readonly argument?: string;
}

export function providerPassing(draft: Draft, home: ModuleNode, selection: readonly Declaration[]): ProviderPassing {
  const { registry } = draft.configuration;
  const providerOf = (localName: string) => providerNamedIn(home.module, localName, registry);
  const uses = selection.flatMap((declaration) => usesOf(home, declaration));
  const keyed = uses.find(({ key }) => key !== undefined);
  if (keyed)
    refuse(
      'These cannot be extracted',
      `One of them picks an instance of provider ${keyed.localName} by a key, which a module cannot be passed.`,
    );
  const plugins = uses.filter(({ localName }) => !sameProvider(providerOf(localName), BUILT_IN_PROVIDER));
  if (plugins.length === 0) return {};

  const printed = [
    ...new Set(plugins.map(({ localName, alias }) => (alias === undefined ? localName : `${localName}.${alias}`))),
  ].toSorted();
  const entries = [...new Set(plugins.map(({ localName }) => localName))].toSorted().map((localName) => {
    const aliases = printed.filter((name) => name.startsWith(`${localName}.`));
    const lines = [
      `source = ${quote(shortSource(providerOf(localName), registry))}`,
      ...(aliases.length > 0 ? [`configuration_aliases = [${aliases.join(', ')}]`] : []),
    ];
    return `${localName} = {\n${lines.join('\n')}\n}`;
  });
  const requirements = blockCode('terraform', [], [blockCode('required_providers', [], entries)]);
  if (!printed.some((name) => name.includes('.'))) return { requirements };
  return { requirements, argument: `providers = {\n${printed.map((name) => `${name} = ${name}`).join('\n')}\n}` };
}
