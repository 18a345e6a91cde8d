// Reads printed addresses. Each function gives undefined for text that is not such an address.
import { parseExpression } from '../hcl/parse.ts';
import { asTraversal } from '../hcl/traversals.ts';
import type { Traversal } from '../hcl/tree.ts';
import {
  pathOf,
  SINGLE,
  type InstanceAddress,
  type InstanceKey,
  type ModuleInstanceAddress,
  type ModuleStep,
  type TargetAddress,
} from './instance.ts';
import { OPENTOFU_REGISTRY, parseProviderSource, type ProviderConfigAddress } from './provider.ts';

/** A name with the key that follows it, if any. */
interface Segment {
  readonly name: string;
  readonly key: InstanceKey;
}

function segmentsOf(traversal: Traversal | undefined): Segment[] | undefined {
  if (!traversal) return undefined;
  const segments: Segment[] = [];
  let current: Segment = { name: traversal.root, key: SINGLE };
  for (const step of traversal.steps) {
    if (step.kind === 'attribute') {
      segments.push(current);
      current = { name: step.name, key: SINGLE };
    } else if (current.key !== SINGLE) {
      return undefined;
    } else if (typeof step.key === 'string') {
      current = { name: current.name, key: { kind: 'each', key: step.key } };
    } else if (Number.isSafeInteger(step.key)) {
      current = { name: current.name, key: { kind: 'count', index: step.key } };
    } else {
      return undefined;
    }
  }
  return [...segments, current];
}

function traversalOf(text: string): Traversal | undefined {
  return asTraversal(parseExpression(text, '').expression);
}

function splitModule(traversal: Traversal | undefined): { module: ModuleStep[]; rest: Segment[] } | undefined {
  const rest = segmentsOf(traversal);
  if (!rest) return undefined;
  const module: ModuleStep[] = [];
  while (rest[0]?.name === 'module') {
    const [keyword, call] = rest.splice(0, 2);
    if (keyword?.key !== SINGLE || !call) return undefined;
    module.push({ call: call.name, key: call.key });
  }
  return { module, rest };
}

export function targetOfTraversal(traversal: Traversal): TargetAddress | undefined {
  const split = splitModule(traversal);
  if (!split) return undefined;
  const { module, rest } = split;
  const first = rest[0]?.name;
  if (first === undefined) return { module, key: SINGLE };
  if (rest.slice(0, -1).some(({ key }) => key !== SINGLE)) return undefined;
  const mode = first === 'data' || first === 'ephemeral' ? first : 'managed';
  const [type, name, extra] = mode === 'managed' ? rest : rest.slice(1);
  if (!type || !name || extra) return undefined;
  return { module, resource: { mode, type: type.name, name: name.name }, key: name.key };
}

export function parseTarget(text: string): TargetAddress | undefined {
  const traversal = traversalOf(text);
  return traversal && targetOfTraversal(traversal);
}

export function parseInstance(text: string): InstanceAddress | undefined {
  const target = parseTarget(text);
  return target?.resource && { module: target.module, resource: target.resource, key: target.key };
}

/** The empty text is the root module. */
export function parseModuleInstance(text: string): ModuleInstanceAddress | undefined {
  if (text === '') return [];
  const split = splitModule(traversalOf(text));
  return split?.rest.length === 0 ? split.module : undefined;
}

/** As state files write it: `module.a.provider["host/namespace/type"].alias["key"]`. */
export function parseProviderConfig(text: string): ProviderConfigAddress | undefined {
  const split = splitModule(traversalOf(text));
  if (!split || split.module.some(({ key }) => key !== SINGLE)) return undefined;
  const [source, alias, extra] = split.rest;
  if (source?.name !== 'provider' || source.key.kind !== 'each' || extra) return undefined;
  const provider = parseProviderSource(source.key.key, OPENTOFU_REGISTRY);
  if (!provider) return undefined;
  return { module: pathOf(split.module), provider, ...(alias && { alias: alias.name }), key: alias?.key ?? SINGLE };
}
