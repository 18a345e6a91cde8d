// A module's variables and outputs are also named outside it, by everything that calls its folder.
import type { ModulePath } from '../../../shared/address/instance.ts';
import type { NodeAddress } from '../../../shared/address/node.ts';
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { childrenOf } from '../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';
import { modulesOf } from '../../engine/config/load.ts';
import type { Draft } from './draft.ts';
import { referencesTo, type Reference } from './references.ts';

/** Each module block that calls the folder of `module`, once. */
export function callersOf(draft: Draft, module: ModulePath): NodeAddress[] {
  const { folder } = draft.module(module).module;
  const origins = modulesOf(draft.configuration).flatMap(
    (node) => (node.module.folder === folder && node.origin) || [],
  );
  const distinct = new Map(origins.map((origin) => [origin.call, origin]));
  return [...distinct.values()].map(({ parent, call }) => ({ module: parent.path, kind: 'module', name: call.name }));
}

export interface OutputUse {
  readonly call: NodeAddress;
  readonly reference: Reference;
  /** Missing when the call is used as a whole, so that any output may be read from it. */
  readonly output?: { readonly name: string; readonly range: SourceRange };
}

function firstAttribute(expression: Expression): OutputUse['output'] {
  const chain = expression.kind === 'attribute' || expression.kind === 'index' || expression.kind === 'splat';
  const inner = chain ? firstAttribute(expression.source) : undefined;
  if (inner || !chain) return inner;
  if (expression.kind === 'splat') return firstAttribute(expression.each);
  return expression.kind === 'attribute' ? { name: expression.name, range: expression.nameRange } : undefined;
}

/** The first attribute after the address, past keys and splats of any kind: `id` in `module.a[count.index].id`. */
function attributeAfter(expression: Expression, address: SourceRange): OutputUse['output'] {
  const child = childrenOf(expression).find(({ range }) => range.start <= address.start && address.end <= range.end);
  const inner = child && attributeAfter(child, address);
  if (inner || !child || expression.range.start !== address.start) return inner;
  if (expression.kind === 'splat') return firstAttribute(expression.each);
  return expression.kind === 'attribute' ? { name: expression.name, range: expression.nameRange } : undefined;
}

export function outputUses(draft: Draft, module: ModulePath): OutputUse[] {
  return callersOf(draft, module).flatMap((call) =>
    referencesTo(draft, call).map((reference) => {
      return { call, reference, output: attributeAfter(reference.attribute.expression, reference.addressRange) };
    }),
  );
}
