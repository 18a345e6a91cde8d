// The plan that colours the canvas: the project's, or that of a visit.
import { CHANGE_KINDS, countChanges } from '../../../shared/api/plan.ts';
import type { Visit } from '../../../shared/api/diagram.ts';
import type { ViewNode } from '../../../shared/diagram/view/view.ts';
import { nodePlans, TELLING_PHASES, type NodePlan } from '../../plan/node-plans.ts';
import { usePlan } from '../../plan/store.ts';
import { useSource } from './source.ts';

export type Plans = ReadonlyMap<string, NodePlan>;

const visitPlans = new WeakMap<Visit, Plans>();

function plansOfVisit(visit: Visit): Plans {
  const nothing = { ghosts: [], failed: [], waiting: [], pending: [], diagnostics: [], changedOutputs: 0, revision: 0 };
  const plans =
    visitPlans.get(visit) ?? nodePlans({ ...nothing, status: 'ready', objects: visit.objects }, null, false, new Map());
  visitPlans.set(visit, plans);
  return plans;
}

export function currentPlans(): Plans {
  const { visit } = useSource.getState();
  return visit ? plansOfVisit(visit) : usePlan.getState().nodes;
}

export function usePlans(): Plans {
  const visit = useSource((source) => source.visit);
  const plans = usePlan((plan) => plan.nodes);
  return visit ? plansOfVisit(visit) : plans;
}

const TELLING_STATUSES = ['failed', 'pending', 'waiting'] as const;

function sumOf(plans: readonly NodePlan[]): NodePlan | undefined {
  if (plans.length <= 1) return plans[0];
  const instances = plans.flatMap((plan) => plan.instances);
  const counts = countChanges(instances);
  return {
    kind: CHANGE_KINDS.find((kind) => counts[kind] > 0),
    counts,
    instances,
    changed: plans.some((plan) => plan.changed),
    status: TELLING_STATUSES.find((status) => plans.some((plan) => plan.status === status)),
    progress: TELLING_PHASES.flatMap((phase) => plans.filter(({ progress }) => progress?.phase === phase))[0]?.progress,
  };
}

export interface ShownPlan {
  readonly own?: NodePlan;
  /** Of the glue in it, if any of that changes. It is told apart, as the owner itself may stay untouched. */
  readonly folded?: NodePlan;
}

function sumUp({ block, shape }: ViewNode, own: NodePlan | undefined, inner: readonly NodePlan[]): ShownPlan {
  if (block.kind !== 'module') return { own, folded: sumOf(inner.filter((plan) => plan.changed || plan.progress)) };
  if (shape === 'frame') return {};
  const sum = sumOf(inner);
  return { own: sum ? { ...sum, status: sum.status ?? own?.status } : own };
}

/** A sum keeps its identity while its parts do, so that its node is not drawn again. */
const sums = new WeakMap<ViewNode, { readonly parts: readonly unknown[]; readonly shown: ShownPlan }>();

export function planOfNode(node: ViewNode, plans: Plans): ShownPlan {
  const { id, block, inside } = node;
  if (inside.length === 0 && block.kind !== 'module') return { own: plans.get(id) };
  const inner = inside.flatMap(({ address, kind }) => (kind === 'module' ? [] : (plans.get(address) ?? [])));
  const own = plans.get(id);
  const parts = [own, ...inner];
  const known = sums.get(node);
  if (known?.parts.length === parts.length && parts.every((part, index) => part === known.parts[index]))
    return known.shown;
  const shown = sumUp(node, own, inner);
  sums.set(node, { parts, shown });
  return shown;
}
