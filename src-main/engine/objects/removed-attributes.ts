// Providers drop attributes without raising their schema's version, and some then refuse a state that still has them.
import { parseExactJson, stringifyExactJson } from '../../../shared/exact-json.ts';
import { impliedType } from '../provider/implied-type.ts';
import type { RawState } from '../provider/provider.ts';
import type { ResourceSchema } from '../provider/schema.ts';
import type { Type } from '../values/type.ts';

function typeOfPart(type: Type, name: string): Type | undefined {
  if (type.kind === 'object') return type.attributes.get(name);
  return 'element' in type ? type.element : undefined;
}

/** Changes `json` in place, and says whether it did. */
function prune(json: unknown, type: Type): boolean {
  if (typeof json !== 'object' || json === null) return false;
  if (type.kind === 'object' ? Array.isArray(json) : !('element' in type)) return false;
  let changed = false;
  for (const [name, inner] of Object.entries(json)) {
    const innerType = typeOfPart(type, name);
    if (innerType ? prune(inner, innerType) : Reflect.deleteProperty(json, name)) changed = true;
  }
  return changed;
}

/** A state of an older version is left whole: the provider needs all of it to upgrade it. */
export function withoutRemovedAttributes({ version, block }: ResourceSchema, stored: RawState): RawState {
  if (typeof stored.attributes !== 'string' || stored.schemaVersion !== version) return stored;
  const json = parseExactJson(stored.attributes);
  return prune(json, impliedType(block)) ? { schemaVersion: version, attributes: stringifyExactJson(json) } : stored;
}
