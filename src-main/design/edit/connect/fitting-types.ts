// The types worth offering when an edge is dragged from a node onto empty canvas.
import { isResource, type NodeAddress } from '../../../../shared/address/node.ts';
import { printProvider } from '../../../../shared/address/provider.ts';
import type { FittingType } from '../../../../shared/api/edit.ts';
import { knowledgeOf } from '../../../../shared/diagram/knowledge.ts';
import type { BlockSchema } from '../../../engine/provider/schema.ts';
import type { Draft } from '../draft.ts';
import { providerOf, typeSchema, type SchemaLookup } from '../schemas.ts';
import { isLikely, nameFit } from './name-fit.ts';

const MOST_TYPES = 60;
const BONUS = { common: 40, sameService: 25, required: 10 } as const;

function serviceOf(type: string): string | undefined {
  return type.split('_')[1];
}

function fitOf(readerType: string, reader: BlockSchema | undefined, sourceType: string): number {
  const ends = { readerType, sourceType, sourceName: '' };
  const fits = [...(reader?.attributes ?? [])].map(([name, { required, optional }]) => {
    const fit = required || optional ? nameFit({ path: [], name }, ends) : 0;
    return isLikely(fit) ? fit + (required ? BONUS.required : 0) : 0;
  });
  return Math.max(0, ...fits);
}

/** Types of the same provider that `node` could refer to, and that could refer to it; best first. */
export async function fittingTypes(draft: Draft, node: NodeAddress, schemas: SchemaLookup): Promise<FittingType[]> {
  if (!isResource(node) || node.type === undefined) return [];
  const ownType = node.type;
  const address = providerOf(draft, node);
  const provider = await schemas(address);
  const own = typeSchema(provider, node);
  const scored = (provider?.managed.names() ?? []).flatMap((type) => {
    const item = { kind: 'resource', type, provider: printProvider(address) } as const;
    const bonus =
      (knowledgeOf(type).common ? BONUS.common : 0) + (serviceOf(type) === serviceOf(ownType) ? BONUS.sameService : 0);
    const roles = [
      { role: 'source', fit: fitOf(ownType, own, type) },
      { role: 'reader', fit: fitOf(type, typeSchema(provider, item), ownType) },
    ] as const;
    return roles.filter(({ fit }) => fit > 0).map(({ role, fit }) => ({ item, role, score: fit + bonus }));
  });
  return scored
    .toSorted((left, right) => right.score - left.score)
    .slice(0, MOST_TYPES)
    .map(({ item, role }) => ({ item, role }));
}
