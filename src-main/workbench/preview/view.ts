// What a preview may claim. A result that rests on a block with an error, or on one that has not run, is left out.
import { blockOf, printModulePath } from '../../../shared/address/instance.ts';
import type { Ghost, ObjectPlan, PlanView } from '../../../shared/api/plan.ts';
import { hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import { reachable } from '../../engine/graph/cycles.ts';
import {
  buildReferenceGraph,
  dependentsIn,
  type GraphNode,
  type ReferenceGraph,
} from '../../engine/graph/references.ts';
import type { ResourceChange } from '../../engine/plan/plan.ts';
import { missingVariables } from '../../operations/variables.ts';
import { objectPlanOf } from '../object-plans.ts';
import type { LoadedProject } from '../project.ts';
import { asProblems, nodeFinder, windowIdOf } from '../project/nodes.ts';
import { isPending } from './pending.ts';
import { withReviewMarks, type ReviewMarks } from './review-marks.ts';

/** `start` and all that depends on it. */
function withDependents(graph: ReferenceGraph, start: readonly GraphNode[]): Set<GraphNode> {
  return start.length === 0 ? new Set() : reachable(start, dependentsIn(graph));
}

/** A closed module shows the marks of what is inside it. */
function idsWithModules(nodes: Iterable<GraphNode>): string[] {
  const ids = [...nodes]
    .filter((node) => node.kind !== 'call-end')
    .flatMap((node) => [
      windowIdOf(node),
      ...node.module.path.map((_call, depth) => printModulePath(node.module.path.slice(0, depth + 1))),
    ]);
  return [...new Set(ids)];
}

const descriptions = new WeakMap<ResourceChange, ObjectPlan>();

/** Most changes are those of the preview before. */
function describeChange(change: ResourceChange): ObjectPlan {
  const description = descriptions.get(change) ?? objectPlanOf(change);
  descriptions.set(change, description);
  return description;
}

export function describeFindings(
  loaded: LoadedProject,
  changes: readonly ResourceChange[],
  diagnostics: readonly Diagnostic[],
  marks: ReviewMarks,
): Omit<PlanView, 'status' | 'revision' | 'need' | 'changedOutputs'> {
  const graph = buildReferenceGraph(loaded.configuration);
  const nodesOf = nodeFinder(loaded.configuration);
  const faults = diagnostics.filter((diagnostic) => !isPending(diagnostic));
  const errors = [...loaded.diagnostics, ...faults].filter(({ severity }) => severity === 'error');
  const failed = [...graph.faulty, ...errors.flatMap(nodesOf)];
  // Planned with unknown values, what reads a missing variable would look as if it had to be replaced.
  const unset = missingVariables(loaded.configuration.root.module, loaded.variables);
  const waiting = withDependents(graph, [
    ...failed,
    ...unset.flatMap(({ name }) => graph.nodes.get(`var.${name}`) ?? []),
  ]);
  const pending = withDependents(graph, diagnostics.filter(isPending).flatMap(nodesOf));
  const unsure = new Set([...waiting, ...pending].map(({ id }) => id));

  // A syntax error can hide the blocks after it, which must not look as if they had been deleted.
  const mayHideBlocks = hasErrors(loaded.configuration.diagnostics);
  const ghosts = new Map<string, Ghost>();
  const sure = changes.filter((change) => {
    const id = describeChange(change).node;
    if (graph.nodes.has(id)) return !unsure.has(id);
    if (!mayHideBlocks) ghosts.set(id, { id, address: blockOf(change.address) });
    return !mayHideBlocks;
  });
  return {
    objects: withReviewMarks(sure.map(describeChange), marks),
    ghosts: [...ghosts.values()],
    failed: idsWithModules(failed),
    waiting: idsWithModules(waiting),
    pending: idsWithModules([...pending].filter(({ kind }) => kind === 'resource')),
    diagnostics: asProblems(loaded, [...faults, ...marks.findings]),
  };
}
