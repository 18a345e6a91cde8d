// Renames a node and everything that names it. A resource or a module also gets a `moved` block.
import { quote } from '../../../../shared/address/instance.ts';
import { printLocal, printNode, type NodeAddress } from '../../../../shared/address/node.ts';
import type { SourceRange } from '../../../../shared/diagnostic.ts';
import type { TextEdit } from '../../../../shared/hcl/text-edit.ts';
import type { Attribute } from '../../../../shared/hcl/tree.ts';
import { blocksOfType } from '../arguments.ts';
import { callersOf, outputUses } from '../callers.ts';
import { refuseNewErrors } from '../check-draft.ts';
import {
  attributeNamed,
  declarationsOf,
  findDeclarations,
  sitesIn,
  type Declaration,
  type Site,
} from '../declarations.ts';
import type { Draft } from '../draft.ts';
import { declaredAddresses, refuseTaken } from '../names.ts';
import { referencesIn, referencesTo, type Reference } from '../references.ts';
import { refuse } from '../refuse.ts';
import { canBeForgotten } from '../remove.ts';
import { redirectMoves, writeMoves } from './moves.ts';
import { assignmentsOf, testFiles } from './side-files.ts';

/** The name is the last part of the address. */
export function renameIn({ addressRange, target }: Pick<Reference, 'addressRange' | 'target'>, name: string): TextEdit {
  return { ...addressRange, start: addressRange.end - target.name.length, text: name };
}

export function renameDeclaration({ attribute, block }: Declaration, name: string): TextEdit[] {
  if (attribute) return [{ ...attribute.nameRange, text: name }];
  return block.labels.slice(-1).map(({ range }) => ({ ...range, text: quote(name) }));
}

/** A `run` block that names another module is about that module's nodes. */
function testSites(draft: Draft, node: NodeAddress): Site[] {
  return testFiles(draft, node.module).flatMap((file) =>
    file.body.blocks.filter((block) => blocksOfType(block, 'module').length === 0).map((block) => ({ file, block })),
  );
}

/** Everything outside the module's own text that gives the variable its value. */
function givenValues(draft: Draft, node: NodeAddress): Attribute[] {
  const inTests = testSites(draft, node).flatMap(({ block }) =>
    block.type === 'variables' ? [block] : blocksOfType(block, 'variables'),
  );
  const calls = callersOf(draft, node.module).flatMap((call) =>
    findDeclarations(draft, call).map(({ block }) => block),
  );
  const inBlocks = [...inTests, ...calls].flatMap((block) => attributeNamed(block, node.name) ?? []);
  return [...inBlocks, ...(node.module.length === 0 ? assignmentsOf(draft, node.name) : [])];
}

function outputNames(draft: Draft, node: NodeAddress): SourceRange[] {
  return outputUses(draft, node.module).flatMap(({ call, reference, output }) => {
    if (output || reference.attribute.name === 'depends_on') return output?.name === node.name ? [output.range] : [];
    const detail = `${printNode(call)} is used as a whole here, so the uses of its output "${node.name}" cannot be found.`;
    return refuse('The output cannot be renamed', detail, reference.traversal.range);
  });
}

/** Addresses in `import` blocks reach into modules, from the root. */
function importsFromAbove(draft: Draft, node: NodeAddress, name: string): TextEdit[] {
  const wanted = printNode(node).split('.');
  return (node.module.length === 0 ? [] : sitesIn(draft, [])).flatMap((site) => {
    const imported =
      site.block.type === 'import'
        ? referencesIn([], site).find(({ attribute }) => attribute.name === 'to')
        : undefined;
    const steps = imported?.traversal.steps.filter((step) => step.kind === 'attribute') ?? [];
    const last = steps[wanted.length - 2];
    const matches = wanted.slice(1).every((part, index) => steps[index]?.name === part);
    return last && matches ? [{ ...last.range, text: `.${name}` }] : [];
  });
}

function refuseGivenElsewhere(
  draft: Draft,
  node: NodeAddress,
  renamed: NodeAddress,
  environment: NodeJS.ProcessEnv,
): void {
  if (node.kind !== 'variable' || node.module.length > 0) return;
  const inEnvironment = [node, renamed]
    .map(({ name }) => `TF_VAR_${name}`)
    .find((name) => environment[name] !== undefined);
  if (inEnvironment)
    refuse('The variable cannot be renamed', `${inEnvironment} is set in the environment, so its value would change.`);
  const [stray] = assignmentsOf(draft, renamed.name);
  if (stray)
    refuse('The name is taken', `${stray.range.file} already gives a value for "${renamed.name}".`, stray.range);
}

export interface RenameOptions {
  /** False only for a block that has never been applied. */
  readonly moved?: boolean;
  readonly environment?: NodeJS.ProcessEnv;
}

export async function rename(
  draft: Draft,
  node: NodeAddress,
  name: string,
  { moved = true, environment = {} }: RenameOptions = {},
): Promise<NodeAddress> {
  const renamed = { ...node, name };
  const declarations = declarationsOf(draft, node);
  if (node.kind === 'provider') refuse('A provider cannot be renamed', 'State records its name. Change it by hand.');
  refuseTaken(declaredAddresses(draft, node.module), renamed);
  refuseGivenElsewhere(draft, node, renamed, environment);

  const inTests = testSites(draft, node).flatMap((site) => referencesIn(node.module, site));
  const references = [
    ...referencesTo(draft, node),
    ...inTests.filter(({ target }) => printLocal(target) === printLocal(node)),
  ];
  const names = [
    ...(node.kind === 'variable' ? givenValues(draft, node).map(({ nameRange }) => nameRange) : []),
    ...(node.kind === 'output' ? outputNames(draft, node) : []),
  ];
  draft.apply([
    ...declarations.flatMap((declaration) => renameDeclaration(declaration, name)),
    ...references.map((reference) => renameIn(reference, name)),
    ...names.map((range) => ({ ...range, text: name })),
    ...importsFromAbove(draft, node, name),
  ]);

  if (canBeForgotten(node)) {
    const move = { from: printLocal(node), to: printLocal(renamed) };
    redirectMoves(draft, node.module, [move]);
    if (moved) writeMoves(draft, node.module, [move], () => declarationsOf(draft, renamed)[0]);
    // The block may be applied under its new name before the rename is undone.
    else draft.moves.push({ ...move, module: node.module, file: declarations[0].file.name });
  }
  await refuseNewErrors(draft);
  return renamed;
}
