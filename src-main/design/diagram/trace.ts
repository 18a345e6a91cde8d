// The diagram's edges: the reference graph's, followed through locals, variables and module outputs to the resources.
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { edgesOf, type DiagramEdge, type Read } from '../../../shared/diagram/model.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';
import type { Configuration } from '../../engine/config/model.ts';
import { stronglyConnected } from '../../engine/graph/cycles.ts';
import { nodeId } from '../../engine/graph/ids.ts';
import type { Edge, GraphNode, ReferenceGraph } from '../../engine/graph/node.ts';
import { dependenciesOf } from '../../engine/graph/references.ts';
import { nameAfterIndex, namesRead } from './attributes-read.ts';
import { addressOf } from './node-ids.ts';

/** One end of a reference, and the names that are read from it. */
interface Target {
  readonly node: GraphNode;
  readonly names: readonly string[];
}

function expressionOf(node: GraphNode): Expression | undefined {
  if (node.kind === 'local') return node.local.expression;
  if (node.kind === 'output') return node.output.expression;
  return node.kind === 'variable' ? node.module.origin?.call.inputs.get(node.variable.name)?.expression : undefined;
}

function passesOn({ kind }: GraphNode): boolean {
  return kind === 'local' || kind === 'variable' || kind === 'output';
}

/** Where `names` lead in an object that is written out, so that `var.config.queue` is not taken to read all of it. */
function partRead(whole: Expression | undefined, [name, ...rest]: readonly string[]): SourceRange | undefined {
  if (whole?.kind !== 'object' || !whole.items.every(({ key }) => key.kind === 'bare-key')) return undefined;
  const part = whole.items.findLast(({ key }) => key.kind === 'bare-key' && key.name === name)?.value;
  return part && (partRead(part, rest) ?? part.range);
}

function isWritten({ kind, argument }: Edge): boolean {
  return (kind === 'reference' || kind === 'depends_on') && argument?.[0] !== 'validation';
}

/** The edges that leave `readers`. */
export function traceEdges(
  graph: ReferenceGraph,
  configuration: Configuration,
  readers: readonly GraphNode[] = [...graph.nodes.values()],
): DiagramEdge[] {
  /** What an edge names. A whole module, read as a value, is its outputs. */
  function targetsOf(edge: Edge): Target[] {
    const { to } = edge;
    const names = namesRead(edge);
    if (to.kind === 'local' || to.kind === 'variable') return [{ node: to, names }];
    const indexed = nameAfterIndex(edge, configuration);
    if (to.kind === 'resource') return [{ node: to, names: names.length > 0 ? names : [indexed ?? ''] }];
    const written = edge.attribute?.flatMap((step) => (step.kind === 'attribute' ? step.name : [])) ?? [];
    if (to.kind === 'output') return [{ node: to, names: written.slice(1) }];
    const child = to.kind === 'call-end' && edge.kind === 'reference' && to.module.children.get(to.call.name);
    const output = written[0] ?? indexed ?? '';
    if (!child) return [{ node: to, names: [output] }];
    const outputs = child.module.outputs.has(output) ? [output] : [...child.module.outputs.keys()];
    return outputs
      .flatMap((name) => graph.nodes.get(nodeId(child.path, `output.${name}`)) ?? [])
      .map((node) => ({ node, names: [] }));
  }

  const origins = new Map<GraphNode, readonly Target[]>();

  /** The resources behind a target, and the variables of the reader's own module. */
  function originsOf({ node, names }: Target, reader: GraphNode): readonly Target[] {
    if (!passesOn(node)) return [{ node, names }];
    const part = origins.has(node) ? partRead(expressionOf(node), names) : undefined;
    const behind = part ? gather(node, part) : (origins.get(node) ?? []);
    const all = node.kind === 'variable' ? [{ node, names: [] }, ...behind] : behind;
    return all.filter((origin) => origin.node.kind !== 'variable' || origin.node.module === reader.module);
  }

  const gathered = new Map<string, readonly Target[]>();

  function gather(node: GraphNode, part?: SourceRange): readonly Target[] {
    const key = `${node.id} ${part?.start}`;
    const known = gathered.get(key);
    if (known) return known;
    // Stands in while a cycle is followed.
    gathered.set(key, []);
    const isInPart = ({ traversal }: Edge): boolean =>
      !part || (traversal !== undefined && traversal.range.start >= part.start && traversal.range.end <= part.end);
    const found = node.edges
      .filter((edge) => isWritten(edge) && isInPart(edge))
      .flatMap(targetsOf)
      .flatMap((target) => originsOf(target, node));
    const distinct = [...new Map(found.map((origin) => [`${origin.node.id} ${origin.names[0]}`, origin])).values()];
    gathered.set(key, distinct);
    return distinct;
  }

  // Dependencies come first, so that a long chain of locals needs no deep recursion.
  for (const node of stronglyConnected(readers, dependenciesOf).flat()) {
    if (passesOn(node)) origins.set(node, gather(node));
  }

  function* readsOf(node: GraphNode): Iterable<Read & { from: string; to: string }> {
    const from = addressOf(node);
    for (const edge of node.edges.filter((candidate) => isWritten(candidate) || candidate.kind === 'provider')) {
      const argument = edge.argument?.join('.') ?? edge.kind;
      for (const target of targetsOf(edge)) {
        const behind = passesOn(target.node)
          ? originsOf(target, node).filter((origin) => origin.node !== target.node)
          : [];
        for (const end of [target, ...behind]) {
          const to = addressOf(end.node);
          const through = end === target ? undefined : target.node.id;
          if (from !== undefined && to !== undefined)
            yield { from, to, argument, attribute: end.names[0] ?? '', through };
        }
      }
    }
  }

  return edgesOf(readers.flatMap((node) => [...readsOf(node)]));
}
