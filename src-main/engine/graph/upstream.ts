// Facts about resources that follow from the reference graph alone.
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { MAX_DEPENDENCIES } from '../limits.ts';
import { stronglyConnected } from './cycles.ts';
import { callId } from './ids.ts';
import type { GraphNode, NodeOf, ReferenceGraph } from './node.ts';
import { dependenciesOf } from './references.ts';

type Ids = ReadonlySet<string>;

const NONE: Ids = new Set();

/** Reuses the largest set when it holds the others, as along a chain of locals. */
function union(sets: readonly Ids[]): Ids {
  const largest = sets.reduce((left, right) => (right.size > left.size ? right : left), NONE);
  let merged: Set<string> | undefined;
  for (const set of new Set(sets)) {
    if (set === largest) continue;
    for (const id of set) if (!largest.has(id)) (merged ??= new Set(largest)).add(id);
  }
  return merged ?? largest;
}

export class Upstream {
  readonly #graph: ReferenceGraph;
  /** For each node: the resources that it depends on, and for a resource itself too. */
  readonly #closures = new Map<GraphNode, Ids>();
  readonly #sorted = new Map<GraphNode, readonly string[]>();
  #dependencyCount = 0;

  constructor(graph: ReferenceGraph) {
    this.#graph = graph;
  }

  #above(node: GraphNode): Ids {
    return union(dependenciesOf(node).map((dependency) => this.#closures.get(dependency) ?? NONE));
  }

  #closeOver(node: GraphNode): void {
    const open = (of: GraphNode): readonly GraphNode[] =>
      dependenciesOf(of).filter((next) => !this.#closures.has(next));
    for (const member of stronglyConnected(open(node), open).flat()) {
      if (this.#dependencyCount > MAX_DEPENDENCIES) {
        const detail = `Resources may have ${MAX_DEPENDENCIES} dependencies in all, counting indirect ones, as the state lists each.`;
        throw new Refusal(error('Too many dependencies', detail));
      }
      const above = this.#above(member);
      if (member.kind === 'resource') this.#dependencyCount += above.size;
      this.#closures.set(member, member.kind === 'resource' ? new Set(above).add(member.id) : above);
    }
  }

  /** Every resource that a node depends on at any distance, sorted: the `dependencies` of state. */
  resourcesOf(node: GraphNode): readonly string[] {
    let ids = this.#sorted.get(node);
    if (!ids) {
      this.#closeOver(node);
      ids = [...this.#above(node)].toSorted();
      this.#sorted.set(node, ids);
    }
    return ids;
  }

  /** The nodes whose pending changes put off reading a data source, or opening an ephemeral resource. */
  awaitedBy(node: NodeOf<'resource'>): readonly string[] {
    const { preconditions, postconditions } = node.resource.lifecycle;
    if (preconditions.length + postconditions.length > 0) return this.resourcesOf(node);
    const { path } = node.module;
    const calls = path.flatMap((_, depth) => this.#graph.nodes.get(callId(path.slice(0, depth + 1))) ?? []);
    const own = node.edges.filter(
      ({ kind, to }) => kind === 'depends_on' || (kind === 'reference' && to.kind === 'resource'),
    );
    // The depends_on of a module also reaches past a resource, to all that it depends on.
    const inherited = calls.flatMap(({ edges }) => edges.filter(({ kind }) => kind === 'depends_on'));
    return [
      ...own.flatMap(({ to }) => (to.kind === 'resource' ? [to.id] : [to.id, ...this.resourcesOf(to)])),
      ...inherited.flatMap(({ to }) => [to.id, ...this.resourcesOf(to)]),
    ];
  }
}
