// What a change reads, found along the reference graph.
import { blockOf, printBlock, printModuleInstance, sameKey } from '../../../shared/address/instance.ts';
import type { Edge, GraphNode } from '../../engine/graph/references.ts';
import type { ResourceChange } from '../../engine/plan/plan.ts';
import { identical } from '../../engine/values/equality.ts';
import { attributeOf } from '../../engine/values/inspect.ts';
import { NULL } from '../../engine/values/value.ts';

const MOST_INPUTS = 6;

/** A change that another one reads. `via` are the locals, variables and outputs in between. */
export interface Upstream {
  readonly change: ResourceChange;
  readonly attribute: string | undefined;
  readonly via: readonly GraphNode[];
}

export function differs({ before, after }: ResourceChange, name: string | undefined): boolean {
  return name === undefined || !identical(attributeOf(before, name) ?? NULL, attributeOf(after, name) ?? NULL);
}

function attributeRead({ attribute }: Edge): string | undefined {
  return attribute?.flatMap((step) => (step.kind === 'attribute' ? [step.name] : []))[0];
}

export function isWritten(edge: Edge): boolean {
  return edge.kind === 'reference' || edge.kind === 'depends_on';
}

export function findUpstream(
  start: readonly Edge[],
  reader: ResourceChange,
  changes: readonly ResourceChange[],
): Upstream | undefined {
  const queue = start.map((edge) => ({ edge, via: [] as readonly GraphNode[] }));
  const seen = new Set<GraphNode>();
  for (const { edge, via } of queue) {
    if (edge.to.kind !== 'resource') {
      if (seen.has(edge.to)) continue;
      seen.add(edge.to);
      const onward = edge.to.kind === 'call-end' ? edge.to.edges : edge.to.edges.filter(isWritten);
      queue.push(...onward.map((next) => ({ edge: next, via: [...via, edge.to] })));
      continue;
    }
    const attribute = attributeRead(edge);
    const candidates = changes.filter(
      (change) =>
        change.action !== 'no-op' &&
        printBlock(blockOf(change.address)) === edge.to.id &&
        (!edge.key || sameKey(edge.key, change.address.key)) &&
        differs(change, attribute),
    );
    // The graph knows blocks only. Among several instances, the reader's namesake is the likely one.
    const isNamesake = ({ address }: ResourceChange): boolean =>
      sameKey(address.key, reader.address.key) &&
      printModuleInstance(address.module) === printModuleInstance(reader.address.module);
    const change = candidates.find(isNamesake) ?? candidates[0];
    if (change) return { change, attribute, via };
  }
  return undefined;
}

/** The variables, locals and data sources that a value is worked out from. */
export function inputsBehind(edges: readonly Edge[]): GraphNode[] {
  const reached = new Set(edges.map(({ to }) => to));
  for (const node of reached) {
    if (node.kind !== 'resource') for (const { to } of node.edges.filter(isWritten)) reached.add(to);
  }
  const isInput = (node: GraphNode): boolean => node.kind !== 'resource' || node.resource.address.mode === 'data';
  return [...reached].filter((node) => node.range && isInput(node)).slice(0, MOST_INPUTS);
}
