// The expression that reads an attribute of a node, which may have many instances.
import { quote } from '../../../../shared/address/instance.ts';
import { printLocal, type NodeAddress } from '../../../../shared/address/node.ts';
import { literalText } from '../../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../../shared/hcl/tree.ts';
import { findArgument } from '../arguments.ts';
import type { Draft } from '../draft.ts';
import { sourceOf } from '../text/code.ts';

export interface Picked {
  readonly code: string;
  /** It is a list, with an element for each instance. */
  readonly many: boolean;
}

interface Repetition {
  readonly kind: 'count' | 'for_each';
  readonly code: string;
  readonly expression: Expression;
}

function repetitionOf(draft: Draft, node: NodeAddress | undefined): Repetition | undefined {
  if (!node || ['local', 'variable', 'output'].includes(node.kind)) return undefined;
  for (const kind of ['count', 'for_each'] as const) {
    const found = findArgument(draft, { node, path: [], name: kind });
    const expression = found?.attribute.expression;
    if (found && expression) return { kind, expression, code: sourceOf(found.file, expression.range) };
  }
  return undefined;
}

function firstKey(forEach: Expression): string | undefined {
  const collection = forEach.kind === 'call' && /^to(set|map)$/.test(forEach.name) ? forEach.arguments[0] : forEach;
  const first =
    collection?.kind === 'tuple'
      ? collection.elements[0]
      : collection?.kind === 'object'
        ? collection.items[0]?.key
        : undefined;
  return first?.kind === 'bare-key' ? first.name : first && literalText(first);
}

/** The instance of the source that belongs to each instance of the reader, if they correspond. */
function counterpart(address: string, source: Repetition, reader: Repetition | undefined): string | undefined {
  if (reader?.kind === 'for_each' && reader.code === address) return 'each.value';
  if (reader?.kind !== source.kind) return undefined;
  if (reader.code !== source.code && reader.code !== `length(${address})`) return undefined;
  return source.kind === 'count' ? `${address}[count.index]` : `${address}[each.key]`;
}

/** For an argument that takes a list, all instances; otherwise the corresponding one, or the first. */
export function pick(
  draft: Draft,
  source: NodeAddress,
  attribute: string | undefined,
  wantsList: boolean,
  reader?: NodeAddress,
): Picked {
  const address = printLocal(source);
  const step = attribute === undefined ? '' : `.${attribute}`;
  const repetition = repetitionOf(draft, source);
  if (!repetition) return { code: address + step, many: false };
  const readerRepetition = repetitionOf(draft, reader);
  const own = counterpart(address, repetition, readerRepetition);
  if (own !== undefined) return { code: own + step, many: false };

  const instances = repetition.kind === 'count' ? address : `values(${address})`;
  if (wantsList) return { code: `${instances}[*]${step}`, many: true };
  if (readerRepetition?.kind === 'count') return { code: `element(${instances}[*]${step}, count.index)`, many: false };
  const key = repetition.kind === 'for_each' ? firstKey(repetition.expression) : undefined;
  return { code: key === undefined ? `${instances}[0]${step}` : `${address}[${quote(key)}]${step}`, many: false };
}
