// Merges the blocks of override files into the blocks that they name, before either is decoded.
import { error, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Attribute, Block, Body } from '../../../shared/hcl/tree.ts';
import { constantString, keywordOf } from './constants.ts';
import { partialContent, shape } from './content.ts';

export interface MergedBlock extends Block {
  /** If it is overridden: the block as written, then each override. */
  readonly layers?: readonly Block[];
}

const NESTED = shape([], { lifecycle: 0, dynamic: 1 });
const NOT_OVERRIDABLE = new Set(['depends_on', 'validation', 'precondition', 'postcondition']);
const NOT_IN_OVERRIDES = new Set(['moved', 'removed', 'import', 'check']);

function nameOf(block: Block): string {
  return block.type === 'dynamic' ? (block.labels[0]?.value ?? '') : block.type;
}

/** Makes blocks of the JSON properties that merging has to look into. */
function withKnownBlocks(body: Body, diagnostics: Diagnostic[]): Body {
  const { blocks, rest } = partialContent(body, NESTED, diagnostics);
  const inOrder = [...blocks, ...rest.blocks].toSorted((left, right) =>
    left.range.file === right.range.file ? left.range.start - right.range.start : 0,
  );
  return { ...rest, blocks: inOrder };
}

function isEmpty({ expression }: Attribute): boolean {
  return expression.kind === 'tuple'
    ? expression.elements.length === 0
    : expression.kind === 'object' && expression.items.length === 0;
}

/** The meta-arguments that OpenTofu passes over in an override. Obeying them would change or destroy what it keeps. */
function hasNoEffect(attribute: Attribute, base: Block): boolean {
  const { name } = attribute;
  if (base.type === 'provider') return name === 'for_each';
  if (base.type !== 'lifecycle')
    return (name === 'depends_on' || (name === 'providers' && base.type === 'module')) && isEmpty(attribute);
  if (name !== 'ignore_changes') return name === 'replace_triggered_by' || name === 'enabled';
  const written = base.body.attributes.find((other) => other.name === name);
  return isEmpty(attribute) || (written !== undefined && keywordOf(written.expression) === 'all');
}

function withEffect(override: Body, base: Block, diagnostics: Diagnostic[]): Body {
  const idle = override.attributes.filter((attribute) => hasNoEffect(attribute, base));
  for (const { name, range } of idle) {
    diagnostics.push(
      warning('Override without effect', `An override file cannot change "${name}" in this way.`, range),
    );
  }
  return { ...override, attributes: override.attributes.filter((attribute) => !idle.includes(attribute)) };
}

function mergeBlocks(written: MergedBlock, writtenOverride: Block, diagnostics: Diagnostic[]): MergedBlock {
  const base = withKnownBlocks(written.body, diagnostics);
  const override = withEffect(withKnownBlocks(writtenOverride.body, diagnostics), written, diagnostics);
  const replaced = new Set([...override.attributes.map(({ name }) => name), ...override.blocks.map(nameOf)]);
  for (const name of replaced) {
    if (!NOT_OVERRIDABLE.has(name)) continue;
    diagnostics.push(error('Unsupported override', `An override file cannot change "${name}".`, override.range));
  }
  const baseLifecycle = base.blocks.find(({ type }) => type === 'lifecycle');
  const newBlocks = override.blocks.map((block) =>
    block.type === 'lifecycle'
      ? mergeBlocks(
          baseLifecycle ?? { ...block, body: { ...block.body, attributes: [], blocks: [] } },
          block,
          diagnostics,
        )
      : block,
  );
  const body = {
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...override.attributes],
    blocks: [...base.blocks.filter((block) => !replaced.has(nameOf(block))), ...newBlocks],
    range: base.range,
  };
  return { ...written, body, layers: [...(written.layers ?? [written]), writtenOverride] };
}

function aliasOf(block: Block): string | undefined {
  if (block.type !== 'provider') return undefined;
  const attribute = block.body.attributes.find(({ name }) => name === 'alias');
  return constantString(attribute, []);
}

function identityOf(block: Block): string {
  return JSON.stringify([block.type, aliasOf(block), ...block.labels.map(({ value }) => value)]);
}

/** `terraform` and `locals` blocks are not for this function: they merge by their contents. */
export function applyOverrides(
  blocks: readonly Block[],
  overrides: readonly Block[],
  diagnostics: Diagnostic[],
): readonly MergedBlock[] {
  if (overrides.length === 0) return blocks;
  const merged = [...blocks];
  const positions = new Map(blocks.map((block, position) => [identityOf(block), position]));
  for (const override of overrides) {
    const position = positions.get(identityOf(override)) ?? merged.length;
    const base = merged[position];
    if (NOT_IN_OVERRIDES.has(override.type)) {
      const detail = `"${override.type}" blocks belong in ordinary files.`;
      diagnostics.push(error('Unsupported override', detail, override.headerRange));
    } else if (base) {
      merged[position] = mergeBlocks(base, override, diagnostics);
    } else if (override.type === 'provider' && aliasOf(override) === undefined) {
      // A default provider configuration exists without being written.
      positions.set(identityOf(override), position);
      merged.push(override);
    } else {
      const name = override.labels.map(({ value }) => `"${value}"`).join(' ');
      const detail = `No ordinary file declares ${override.type} ${name}, so there is nothing to override.`;
      diagnostics.push(error('Missing block to override', detail, override.headerRange));
    }
  }
  return merged;
}
