// The address of anything that is drawn as a node. Its printed form is the node's id.
import { parseExpression } from '../hcl/parse.ts';
import { asTraversal } from '../hcl/traversals.ts';
import { inModule, printModulePath, type ModulePath } from './instance.ts';

/** Named by the block that declares it; a `local` is an argument of a `locals` block. */
export type NodeKind = 'resource' | 'data' | 'ephemeral' | 'module' | 'variable' | 'local' | 'output' | 'provider';

export interface NodeAddress {
  /** The module that declares it; for a module call, the caller. */
  readonly module: ModulePath;
  readonly kind: NodeKind;
  /** A resource's type, or the name of a provider whose alias is `name`. */
  readonly type?: string;
  readonly name: string;
}

const KIND_BY_PREFIX = new Map<string, NodeKind>([
  ['data', 'data'],
  ['ephemeral', 'ephemeral'],
  ['module', 'module'],
  ['var', 'variable'],
  ['local', 'local'],
  ['output', 'output'],
  ['provider', 'provider'],
]);

export function isResource({ kind }: Pick<NodeAddress, 'kind'>): boolean {
  return kind === 'resource' || kind === 'data' || kind === 'ephemeral';
}

/** The names that make up its address inside its module, as in `['data', 'aws_ami', 'base']`. */
export function namesOf({ kind, type, name }: NodeAddress): string[] {
  const prefix = kind === 'variable' ? 'var' : kind;
  return [...(kind === 'resource' ? [] : [prefix]), ...(type === undefined ? [] : [type]), name];
}

/** Its address inside its module, which is also how an expression refers to it. */
export function printLocal(node: NodeAddress): string {
  return namesOf(node).join('.');
}

export function printNode(node: NodeAddress): string {
  return inModule(printModulePath(node.module), printLocal(node));
}

/** The node that the first of `names` stand for. Further names are its attributes. */
export function nodeAtStart(module: ModulePath, names: readonly string[]): NodeAddress | undefined {
  const kind = KIND_BY_PREFIX.get(names[0] ?? '') ?? 'resource';
  const [first, second] = kind === 'resource' ? names : names.slice(1);
  if (first === undefined) return undefined;
  if (second !== undefined && (isResource({ kind }) || kind === 'provider'))
    return { module, kind, type: first, name: second };
  return isResource({ kind }) ? undefined : { module, kind, name: first };
}

/** Undefined for anything else, such as an address with an instance key. */
export function parseNode(text: string): NodeAddress | undefined {
  const traversal = asTraversal(parseExpression(text, '').expression);
  if (!traversal || traversal.steps.some(({ kind }) => kind !== 'attribute')) return undefined;
  const names = [traversal.root, ...traversal.steps.map((step) => (step.kind === 'attribute' ? step.name : ''))];
  const module: string[] = [];
  while (names[0] === 'module' && names.length > 2) module.push(...names.splice(0, 2).slice(1));
  const node = nodeAtStart(module, names);
  return node && namesOf(node).length === names.length ? node : undefined;
}
