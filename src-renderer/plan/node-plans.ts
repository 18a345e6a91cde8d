// From the plan's list of objects to what each node of the diagram shows.
import {
  CHANGE_KINDS,
  countChanges,
  isChange,
  type ChangeCounts,
  type ChangeKind,
  type ObjectPlan,
  type PlanView,
} from '../../shared/api/plan.ts';
import type { Progress, RunObject, RunView } from '../../shared/api/runs.ts';

export interface NodePlan {
  /** The most destructive change inside; missing when nothing could be planned. */
  readonly kind?: ChangeKind;
  readonly counts: ChangeCounts;
  readonly instances: readonly ObjectPlan[];
  /** Whether "Changes only" keeps the node. */
  readonly changed: boolean;
  readonly status?: 'failed' | 'waiting' | 'pending';
  readonly progress?: Progress;
}

function groupByNode<Item extends ObjectPlan>(objects: readonly Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const object of objects) {
    for (const id of new Set([object.node, object.address, ...object.modules])) {
      const group = groups.get(id);
      if (group) group.push(object);
      else groups.set(id, [object]);
    }
  }
  return groups;
}

const TELLING_PHASES = ['running', 'failed', 'waiting', 'skipped', 'done'] as const;

function sumProgress(objects: readonly RunObject[]): Progress | undefined {
  for (const phase of TELLING_PHASES) {
    const found = objects.find(({ progress }) => progress.phase === phase);
    if (found) return found.progress;
  }
  return undefined;
}

function sameNodePlan(left: NodePlan, right: NodePlan): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}

/** By node id and by instance address. An unchanged entry keeps its identity, so that its node is not drawn again. */
export function nodePlans(
  view: PlanView | undefined,
  run: RunView | null,
  colourByRun: boolean,
  previous: ReadonlyMap<string, NodePlan>,
): ReadonlyMap<string, NodePlan> {
  const running = groupByNode(run?.objects ?? []);
  const planned = colourByRun ? running : groupByNode(view?.objects ?? []);
  const statuses = new Map<string, NodePlan['status']>();
  for (const status of ['waiting', 'pending', 'failed'] as const) {
    for (const id of colourByRun ? [] : (view?.[status] ?? [])) statuses.set(id, status);
  }

  const nodes = new Map<string, NodePlan>();
  for (const id of new Set([...planned.keys(), ...statuses.keys()])) {
    const instances = planned.get(id) ?? [];
    const counts = countChanges(instances);
    const progress = sumProgress(running.get(id) ?? []);
    const next: NodePlan = {
      kind: CHANGE_KINDS.find((kind) => counts[kind] > 0),
      counts,
      instances,
      changed: statuses.has(id) || instances.some((object) => isChange(object) || object.drifted),
      status: statuses.get(id),
      // Once the run is over the preview speaks again, and only what went wrong stays marked.
      progress: colourByRun || progress?.phase === 'failed' || progress?.phase === 'skipped' ? progress : undefined,
    };
    const old = previous.get(id);
    nodes.set(id, old && sameNodePlan(old, next) ? old : next);
  }
  return nodes;
}
