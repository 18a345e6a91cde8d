// Collects the outcome of every condition, for plans and state.
import type { GraphNode, ReferenceGraph } from '../graph/node.ts';
import type { CheckResult, CheckStatus } from '../state/state.ts';

export type CheckPart = 'precondition' | 'postcondition' | 'validation' | 'assert' | 'data';

export interface Verdict {
  readonly status: CheckStatus;
  readonly failures: readonly string[];
}

const UNDECIDED: Verdict = { status: 'unknown', failures: [] };
const WORST_FIRST: readonly CheckStatus[] = ['error', 'fail', 'unknown'];

export function combine(verdicts: readonly Verdict[]): Verdict {
  const status = WORST_FIRST.find((candidate) => verdicts.some((verdict) => verdict.status === candidate)) ?? 'pass';
  return { status, failures: verdicts.flatMap(({ failures }) => failures) };
}

function partsOf(node: GraphNode): readonly CheckPart[] {
  const present = (part: CheckPart, conditions: readonly unknown[]): CheckPart[] =>
    conditions.length > 0 ? [part] : [];
  switch (node.kind) {
    case 'resource': {
      const { preconditions, postconditions } = node.resource.lifecycle;
      return [...present('precondition', preconditions), ...present('postcondition', postconditions)];
    }
    case 'output':
      return present('precondition', node.output.preconditions);
    case 'variable':
      return present('validation', node.variable.validations);
    case 'check': {
      const data = [...node.module.module.resources.values()].filter(({ check }) => check === node.check.name);
      return ['assert', ...present('data', data)];
    }
    default:
      return [];
  }
}

export function hasConditions(node: GraphNode): boolean {
  return partsOf(node).length > 0;
}

function kindOf({ kind }: GraphNode): CheckResult['kind'] {
  return kind === 'resource' || kind === 'output' || kind === 'check' ? kind : 'var';
}

export class CheckBook {
  /** By node, then by the printed address of the instance. A node is missing until it has been reached. */
  readonly #verdicts = new Map<GraphNode, Map<string, Map<CheckPart, Verdict>>>();

  /** Notes instances that are going to be checked. A block that has none passes. */
  expect(node: GraphNode, instances: readonly string[]): void {
    if (!hasConditions(node)) return;
    const known = this.#verdicts.get(node) ?? new Map<string, Map<CheckPart, Verdict>>();
    this.#verdicts.set(node, known);
    for (const instance of instances) if (!known.has(instance)) known.set(instance, new Map());
  }

  report(node: GraphNode, instance: string, part: CheckPart, verdict: Verdict): void {
    this.expect(node, [instance]);
    this.#verdicts.get(node)?.get(instance)?.set(part, verdict);
  }

  /** `earlier` fills in for what this run has not checked again, such as a data source that the plan read. */
  results(graph: ReferenceGraph, earlier: readonly CheckResult[] = []): CheckResult[] {
    const before = new Map(
      earlier.flatMap(({ instances }) => instances).map((instance) => [instance.address, instance]),
    );
    return [...graph.nodes.values()].filter(hasConditions).map((node) => {
      const known = this.#verdicts.get(node);
      const parts = partsOf(node);
      const instances = [...(known ?? [])].map(([address, verdicts]) => {
        const carried = verdicts.size === 0 && node.kind === 'resource' ? before.get(address) : undefined;
        return carried ?? { address, ...combine(parts.map((part) => verdicts.get(part) ?? UNDECIDED)) };
      });
      return { kind: kindOf(node), address: node.id, status: known ? combine(instances).status : 'unknown', instances };
    });
  }
}
