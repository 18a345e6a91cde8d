import { printTarget, type InstanceAddress, type TargetAddress } from '../../../shared/address/instance.ts';
import { targetOfTraversal } from '../../../shared/address/parse.ts';
import { error, type Diagnostic, type SourceRange } from '../../../shared/diagnostic.ts';
import type { Attribute, Block, SourceFile, Traversal } from '../../../shared/hcl/tree.ts';
import { decodeConditions, providerName, traversalList } from '../../engine/config/blocks/meta-arguments.ts';
import { decodePassedProviders } from '../../engine/config/blocks/module-call.ts';
import { decodeVersionConstraint } from '../../engine/config/blocks/provider.ts';
import { constantBool, constantString, keywordAmong, nameLabel } from '../../engine/config/constants.ts';
import {
  atMostOne,
  blocksOfType,
  content,
  onlyAttributes,
  required,
  shape,
  type Content,
} from '../../engine/config/content.ts';
import { OVERRIDE_BLOCKS, decodeOverrides, decodeTestProviders } from './decode-doubles.ts';
import type { RunOptions, TestFile, TestRun } from './model.ts';

const FILE = shape([], { run: 1, provider: 1, mock_provider: 1, variables: 0, ...OVERRIDE_BLOCKS });
const RUN = shape(['command', 'providers', 'expect_failures'], {
  plan_options: 0,
  assert: 0,
  variables: 0,
  module: 0,
  ...OVERRIDE_BLOCKS,
});
const PLAN_OPTIONS = shape(['mode', 'refresh', 'replace', 'target']);
const MODULE = shape(['source', 'version']);

function decodeTargets(attribute: Attribute | undefined, diagnostics: Diagnostic[]): TargetAddress[] {
  return traversalList(attribute, diagnostics).flatMap((traversal) => {
    const target = targetOfTraversal(traversal);
    const isReplace = attribute?.name === 'replace';
    if (target && (!isReplace || target.resource?.mode === 'managed')) return [target];
    const detail = `This is not the address of ${isReplace ? 'a managed resource' : 'a resource or a module'}.`;
    diagnostics.push(error('Invalid address', detail, traversal.range));
    return [];
  });
}

function decodeOptions(block: Block | undefined, diagnostics: Diagnostic[]): RunOptions {
  const attributes = block && content(block.body, PLAN_OPTIONS, diagnostics).attributes;
  const mode = keywordAmong(attributes?.get('mode'), ['normal', 'refresh-only'], diagnostics);
  const refresh = constantBool(attributes?.get('refresh'), diagnostics) ?? true;
  if (mode === 'refresh-only' && !refresh) {
    diagnostics.push(error('Incompatible plan options', 'A refresh-only run has to refresh.', block?.headerRange));
  }
  const replace = decodeTargets(attributes?.get('replace'), diagnostics).flatMap(
    ({ module, resource, key }): InstanceAddress[] => (resource ? [{ module, resource, key }] : []),
  );
  return { mode, refresh, replace, targets: decodeTargets(attributes?.get('target'), diagnostics) };
}

function checkableAddress(traversal: Traversal): string | undefined {
  const [name] = traversal.steps;
  if (['var', 'output', 'check'].includes(traversal.root)) {
    return name?.kind === 'attribute' ? `${traversal.root}.${name.name}` : undefined;
  }
  // An attribute after the address of a resource changes nothing.
  const addressLength = traversal.root === 'data' || traversal.root === 'ephemeral' ? 2 : 1;
  const length = traversal.steps[addressLength]?.kind === 'index' ? addressLength + 1 : addressLength;
  const target = targetOfTraversal({ ...traversal, steps: traversal.steps.slice(0, length) });
  return target?.resource && target.module.length === 0 && traversal.root !== 'local' ? printTarget(target) : undefined;
}

function decodeExpectedFailures(attribute: Attribute | undefined, diagnostics: Diagnostic[]): Map<string, SourceRange> {
  const expected = new Map<string, SourceRange>();
  for (const traversal of traversalList(attribute, diagnostics)) {
    const address = checkableAddress(traversal);
    const detail =
      'Only a variable, output, check, resource or data source of the module under test can fail a condition.';
    if (address === undefined) diagnostics.push(error('Invalid expect_failures reference', detail, traversal.range));
    else expected.set(address, traversal.range);
  }
  return expected;
}

function decodeModule(block: Block | undefined, diagnostics: Diagnostic[]): TestRun['module'] {
  if (!block) return undefined;
  const found = content(block.body, MODULE, diagnostics);
  const written = required(found, 'source', block, diagnostics);
  const source = constantString(written, diagnostics);
  const version = decodeVersionConstraint(found.attributes.get('version'), diagnostics);
  return written && source !== undefined ? { source, version, range: written.expression.range } : undefined;
}

function decodeVariables(found: Content, diagnostics: Diagnostic[]): ReadonlyMap<string, Attribute> {
  const block = atMostOne(found, 'variables', diagnostics);
  return block ? onlyAttributes(block.body, diagnostics) : new Map();
}

function decodeRun(block: Block, fileProviders: TestFile['providers'], diagnostics: Diagnostic[]): TestRun {
  const found = content(block.body, RUN, diagnostics);
  const passed = found.attributes.get('providers');
  const providers = (passed && decodePassedProviders(passed, diagnostics)) ?? [];
  for (const { inParent } of providers.filter(({ inParent }) => !fileProviders.has(providerName(inParent)))) {
    const detail = `This test file has no provider or mock_provider block for ${providerName(inParent)}.`;
    diagnostics.push(error('Missing provider definition', detail, inParent.range));
  }
  return {
    name: nameLabel(block, 0, 'run block name', diagnostics),
    command: keywordAmong(found.attributes.get('command'), ['apply', 'plan'], diagnostics),
    options: decodeOptions(atMostOne(found, 'plan_options', diagnostics), diagnostics),
    variables: decodeVariables(found, diagnostics),
    module: decodeModule(atMostOne(found, 'module', diagnostics), diagnostics),
    providers,
    overrides: decodeOverrides(found, diagnostics),
    assertions: decodeConditions(found, 'assert', diagnostics),
    expectedFailures: decodeExpectedFailures(found.attributes.get('expect_failures'), diagnostics),
    block,
  };
}

export function decodeTestFile(source: SourceFile, diagnostics: Diagnostic[]): TestFile {
  diagnostics.push(...source.diagnostics);
  const found = content(source.body, FILE, diagnostics);
  const providers = decodeTestProviders(found, diagnostics);
  return {
    name: source.name,
    variables: decodeVariables(found, diagnostics),
    providers,
    overrides: decodeOverrides(found, diagnostics),
    runs: blocksOfType(found, 'run').map((block) => decodeRun(block, providers, diagnostics)),
  };
}
