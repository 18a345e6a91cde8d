import { blockOf, printBlock, SINGLE } from '../../../shared/address/instance.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import { reachable } from '../graph/cycles.ts';
import type { GraphNode } from '../graph/node.ts';
import { pathOfSteps } from '../objects/ignore-changes.ts';
import { printPath } from '../values/path.ts';
import type { OutputChange, RelevantAttribute, ResourceChange } from './plan.ts';

/** The attributes of resources that feed into a change, directly or through named values. */
export function relevantAttributes(
  evaluation: Evaluation,
  changes: readonly ResourceChange[],
  outputs: readonly OutputChange[],
): RelevantAttribute[] {
  const changed = [
    ...changes.filter(({ action }) => action !== 'no-op').map(({ address }) => printBlock(blockOf(address))),
    ...outputs.filter(({ action }) => action !== 'no-op').map(({ name }) => `output.${name}`),
  ].flatMap((id) => evaluation.graph.nodes.get(id) ?? []);
  const passedThrough = ({ edges, kind: own }: GraphNode): readonly GraphNode[] =>
    edges
      .filter(({ kind, to }) =>
        own === 'call-end' ? to.kind === 'output' : kind === 'reference' && to.kind !== 'resource',
      )
      .map(({ to }) => to);

  const found = new Map<string, RelevantAttribute>();
  for (const { edges } of reachable(changed, passedThrough)) {
    for (const { to, kind, key = SINGLE, attribute = [] } of edges) {
      if (kind !== 'reference' || to.kind !== 'resource') continue;
      const path = pathOfSteps(attribute);
      for (const module of evaluation.instancesOf(to.module)) {
        const identity = JSON.stringify([module.printed, to.id, key, printPath(path)]);
        found.set(identity, { module: module.address, resource: to.resource.address, key, path });
      }
    }
  }
  return [...found.values()];
}
