// What is under the mouse in the code: a reference with its value and its declaration, or an argument's description.
import type { NodeAddress } from '../../../shared/address/node.ts';
import type { Explanation } from '../../../shared/api/assist.ts';
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { parseFile } from '../../../shared/hcl/parse.ts';
import type { Attribute, Body } from '../../../shared/hcl/tree.ts';
import { describeType } from '../../engine/values/type-relations.ts';
import { findDeclarations } from '../edit/declarations.ts';
import type { Draft } from '../edit/draft.ts';
import { holderOf, mentionsIn, resolve, type Reference } from '../edit/references.ts';
import { attributesOf, type SchemaLookup } from '../edit/schemas.ts';
import { sourceOf } from '../edit/text/code.ts';
import { moduleOfFile, schemaInside, surroundingsOf } from './surroundings.ts';

/** The value of an expression inside a node, or in a module at large. */
export type ValueShower = (
  where: Pick<NodeAddress, 'module'> | NodeAddress,
  expression: string,
) => Promise<string | undefined>;

function attributesIn({ attributes, blocks }: Body): Attribute[] {
  return [...attributes, ...blocks.flatMap(({ body }) => attributesIn(body))];
}

function definitionOf(draft: Draft, { target, rest }: Pick<Reference, 'target' | 'rest'>): SourceRange | undefined {
  const output = rest.find((step) => step.kind === 'attribute');
  const isLoaded = target.kind === 'module' && draft.module(target.module).children.has(target.name);
  const inside =
    isLoaded && output
      ? findDeclarations(draft, { module: [...target.module, target.name], kind: 'output', name: output.name })
      : [];
  const [declaration] = [...inside, ...findDeclarations(draft, target)];
  return declaration && (declaration.attribute ?? declaration.block).range;
}

async function descriptionOf(
  draft: Draft,
  { target, rest }: Pick<Reference, 'target' | 'rest'>,
  schemas: SchemaLookup,
): Promise<string | undefined> {
  if (target.kind === 'variable') return draft.module(target.module).module.variables.get(target.name)?.description;
  const read = rest.find((step) => step.kind === 'attribute');
  return read && (await attributesOf(draft, target, schemas))?.get(read.name)?.description;
}

export async function explain(
  draft: Draft,
  fileName: string,
  text: string,
  offset: number,
  schemas: SchemaLookup,
  showValue: ValueShower,
): Promise<Explanation | undefined> {
  const holds = ({ start, end }: SourceRange) => start <= offset && offset <= end;
  const module = moduleOfFile(draft, fileName);
  const file = parseFile(fileName, text);
  const block = file.body.blocks.find(({ range }) => holds(range));
  if (!module || !block) return undefined;

  const mention = mentionsIn({ file, block }).findLast(({ traversal }) => holds(traversal.range));
  if (mention) {
    const { start, end } = mention.traversal.range;
    const reference = resolve(module, mention.traversal);
    const value = await showValue(holderOf(module, mention) ?? { module }, sourceOf(file, { start, end }));
    return {
      start,
      end,
      value,
      ...(reference && {
        definition: definitionOf(draft, reference),
        description: await descriptionOf(draft, reference, schemas),
      }),
    };
  }
  const attribute = attributesIn(block.body).find(({ nameRange }) => holds(nameRange));
  if (!attribute) return undefined;
  const { start, end } = attribute.nameRange;
  const schema = (await schemaInside(draft, module, surroundingsOf(text, start).blocks, schemas))?.attributes.get(
    attribute.name,
  );
  return (
    schema && {
      start,
      end,
      description:
        `${schema.required ? 'Required' : 'Optional'} ${describeType(schema.type)}. ${schema.description}`.trim(),
    }
  );
}
