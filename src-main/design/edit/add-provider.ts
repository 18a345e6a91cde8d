import { quote, type ModulePath } from '../../../shared/address/instance.ts';
import { parseProviderSource, sameProvider } from '../../../shared/address/provider.ts';
import { parseConstraints } from '../../../shared/versions.ts';
import { WELL_KNOWN_PROVIDERS } from '../../../shared/well-known-providers.ts';
import { addNode } from './add-node.ts';
import { appendNested, blocksOfType, writeArgument } from './arguments.ts';
import { findDeclarations, sitesIn, type Site } from './declarations.ts';
import type { Draft } from './draft.ts';
import { fileNamed, takesNewBlocks } from './placement.ts';
import { refuse } from './refuse.ts';
import { blockCode, checkName, expressionCode } from './text/code.ts';
import { appendBlock } from './text/file-edits.ts';

function settingsBlock(draft: Draft, module: ModulePath): Site | undefined {
  const blocks = sitesIn(draft, module).filter(({ block }) => block.type === 'terraform');
  // A module may have only one `required_providers` block, so that one is used even where it cannot be changed.
  const listsProviders = ({ file, block }: Site) =>
    file.syntax === 'json'
      ? block.body.attributes.some(({ name }) => name === 'required_providers')
      : takesNewBlocks(file) && blocksOfType(block, 'required_providers').length > 0;
  return blocks.find(listsProviders) ?? blocks.find(({ file }) => takesNewBlocks(file));
}

/** Writes an entry of `required_providers`. `items` are the lines of its object. */
export function requireProvider(draft: Draft, module: ModulePath, localName: string, items: readonly string[]): void {
  if (!settingsBlock(draft, module)) {
    appendBlock(draft, fileNamed(draft, module, 'providers'), blockCode('terraform', [], []));
  }
  const settings = () =>
    settingsBlock(draft, module) ?? refuse('No terraform block', 'The provider has nowhere to go.');
  if (blocksOfType(settings().block, 'required_providers').length === 0)
    appendNested(draft, settings, 'required_providers');
  const list = (): Site => {
    const { file, block } = settings();
    return { file, block: blocksOfType(block, 'required_providers')[0] ?? block };
  };
  writeArgument(draft, list, checkName(localName), expressionCode(`{\n${items.join('\n')}\n}`));
}

/** Requires a provider in the root module, and gives it a `provider` block if it is known to need settings. */
export function addProvider(draft: Draft, source: string, version?: string): void {
  const { registry, root } = draft.configuration;
  const provider =
    parseProviderSource(source, registry) ??
    refuse('Invalid provider source', `Write NAMESPACE/NAME, such as hashicorp/aws, and not ${quote(source)}.`);
  if (version !== undefined && !parseConstraints(version)) {
    refuse('Invalid version constraint', `Write a constraint such as "~> 6.0", and not ${quote(version)}.`);
  }
  const present = [...root.module.requiredProviders.values()].find(
    (required) => required.localName === provider.type || sameProvider(required.provider, provider),
  );
  if (present)
    refuse('The provider is already there', `This project has a provider named ${present.localName}.`, present.range);

  const fullSource = source.includes('/') ? source : `${provider.namespace}/${provider.type}`;
  const items = [`source = ${quote(fullSource)}`, ...(version === undefined ? [] : [`version = ${quote(version)}`])];
  requireProvider(draft, [], provider.type, items);
  const settings = WELL_KNOWN_PROVIDERS.find((known) => known.source === fullSource)?.settings;
  const node = { module: [], kind: 'provider', name: provider.type } as const;
  if (settings && findDeclarations(draft, node).length === 0) addNode(draft, node, settings);
}
