// Merges the blocks of override files into the blocks that they name, before either is decoded.
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Block, Body } from '../../../shared/hcl/tree.ts';
import { constantString } from './constants.ts';
import { partialContent, shape } from './content.ts';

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

function mergeBodies(written: Body, writtenOverride: Body, diagnostics: Diagnostic[]): Body {
  const base = withKnownBlocks(written, diagnostics);
  const override = withKnownBlocks(writtenOverride, diagnostics);
  const replaced = new Set([...override.attributes.map(({ name }) => name), ...override.blocks.map(nameOf)]);
  for (const name of replaced) {
    if (!NOT_OVERRIDABLE.has(name)) continue;
    diagnostics.push(error('Unsupported override', `An override file cannot change "${name}".`, override.range));
  }
  const baseLifecycle = base.blocks.find(({ type }) => type === 'lifecycle');
  const newBlocks = override.blocks.map((block) =>
    block.type === 'lifecycle' && baseLifecycle
      ? { ...block, body: mergeBodies(baseLifecycle.body, block.body, diagnostics) }
      : block,
  );
  return {
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...override.attributes],
    blocks: [...base.blocks.filter((block) => !replaced.has(nameOf(block))), ...newBlocks],
    range: base.range,
  };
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
): readonly Block[] {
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
      merged[position] = { ...base, body: mergeBodies(base.body, override.body, diagnostics) };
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
