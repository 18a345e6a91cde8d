// Copying gives plain HCL, and pasting takes any.
import type { ModulePath } from '../../../shared/address/instance.ts';
import { printLocal, type NodeAddress } from '../../../shared/address/node.ts';
import { append } from '../../../shared/collections.ts';
import { parseFile } from '../../../shared/hcl/parse.ts';
import { respace } from '../../../shared/hcl/respace.ts';
import { applyEdits } from '../../../shared/hcl/text-edit.ts';
import type { SourceFile } from '../../../shared/hcl/tree.ts';
import { declarationsOf, declarationsOfBlock, type Declaration } from './declarations.ts';
import type { Draft } from './draft.ts';
import { claimName, takenAddresses } from './names.ts';
import { fileFor, fileNamed } from './placement.ts';
import { renameDeclaration, renameIn } from './refactor/rename.ts';
import { isHistory, referencesIn } from './references.ts';
import { refuse } from './refuse.ts';
import { blockCode, sourceOf } from './text/code.ts';
import { appendBlock, spanWithComments } from './text/file-edits.ts';

const CLIPBOARD = 'clipboard.tf';

export function copyNodes(draft: Draft, nodes: readonly NodeAddress[]): string {
  const blocks = nodes.map((node) => {
    const [declaration] = declarationsOf(draft, node);
    const { file, attribute } = declaration;
    if (file.syntax === 'json')
      refuse('This cannot be copied', `${printLocal(node)} is written in JSON, in ${file.name}.`);
    return attribute
      ? blockCode('locals', [], [sourceOf(file, attribute.range)])
      : sourceOf(file, spanWithComments(declaration));
  });
  return `${blocks.join('\n\n').replaceAll('\r\n', '\n')}\n`;
}

function declaredIn(module: ModulePath, file: SourceFile): Declaration[] {
  return file.body.blocks.flatMap((block) => declarationsOfBlock(module, { file, block }));
}

/** Gives new names where the module has them already. The pasted blocks go on referring to each other. */
function withFreeNames(draft: Draft, module: ModulePath, file: SourceFile): string {
  const declared = declaredIn(module, file);
  const inModule = takenAddresses(draft, module);
  const taken = new Set([...inModule, ...declared.map(({ node }) => printLocal(node))]);
  const clashing = declared.filter(({ node }) => inModule.has(printLocal(node)));
  const names = new Map<string, string>();
  const edits = clashing.flatMap((declaration) => {
    const { node } = declaration;
    if (node.kind === 'provider')
      refuse('This cannot be pasted', `The module already has ${printLocal(node)}. Give the copy another alias.`);
    const { name } = claimName(taken, node);
    names.set(printLocal(node), name);
    return renameDeclaration(declaration, name);
  });
  for (const reference of file.body.blocks.flatMap((block) => referencesIn(module, { file, block }))) {
    const name = names.get(printLocal(reference.target));
    if (name !== undefined) edits.push(renameIn(reference, name));
  }
  return applyEdits(file.text, edits);
}

/** Adds each block to the file where it belongs, and gives the new nodes. */
export function pasteCode(draft: Draft, module: ModulePath, code: string): NodeAddress[] {
  const pasted = parseFile(CLIPBOARD, `${code.replaceAll('\r\n', '\n').trim()}\n`);
  const [fault] = pasted.diagnostics;
  if (fault) refuse('The clipboard does not hold HCL', `${fault.summary}: ${fault.detail}`);
  if (pasted.body.attributes.length > 0 || pasted.body.blocks.length === 0) {
    refuse(
      'The clipboard does not hold blocks',
      'Paste whole blocks, such as a resource, or paste into the code instead.',
    );
  }
  const history = pasted.body.blocks.find((block) => isHistory({ file: pasted, block }));
  if (history)
    refuse(
      'This cannot be pasted',
      `A ${history.type} block acts on existing objects. Paste it into the code instead.`,
    );

  const file = parseFile(CLIPBOARD, respace(withFreeNames(draft, module, pasted)));
  const byFile = new Map<string, string[]>();
  // Where a block belongs depends only on its kind and its type.
  const homes = new Map<string, string>();
  let start = 0;
  for (const block of file.body.blocks) {
    // Every comment goes with the block after it, and the last ones with the last block.
    const end = block === file.body.blocks.at(-1) ? file.text.length : spanWithComments({ file, block }).end;
    const node = declarationsOfBlock(module, { file, block })[0]?.node;
    const sort = `${node?.kind} ${node?.type}`;
    const home = homes.get(sort) ?? (node ? fileFor(draft, node) : fileNamed(draft, module, 'main'));
    homes.set(sort, home);
    append(byFile, home, file.text.slice(start, end).trim());
    start = end;
  }
  for (const [home, blocks] of byFile) appendBlock(draft, home, blocks.join('\n\n'));
  return declaredIn(module, file).map(({ node }) => node);
}
