// Compares the order of operations: whatever OpenTofu's apply graph makes wait must wait in ours too.
import { printInstance } from '../../../shared/address/instance.ts';
import { reachable } from '../../../src-main/engine/graph/cycles.ts';
import type { Plan } from '../../../src-main/engine/plan/plan.ts';

function edgesOfDot(dot: string): Map<string, string[]> {
  const edges = new Map<string, string[]>();
  const unquote = (name = '') => name.replaceAll('\\"', '"');
  for (const [, from, to] of dot.matchAll(/^\s*"\[root\] (.*)" -> "\[root\] (.*)"$/gm)) {
    edges.set(unquote(from), [...(edges.get(unquote(from)) ?? []), unquote(to)]);
  }
  return edges;
}

/** Our steps by the names that `tofu graph` gives them. */
function stepsByName({ steps, changes }: Plan, theirNames: readonly string[]): Map<string, number> {
  const named = new Map<string, number>();
  const oldKeys = changes.flatMap(({ deposed }) => deposed ?? []);
  for (const [index, step] of steps.entries()) {
    const change = step.kind === 'make' || step.kind === 'destroy' ? changes[step.change] : undefined;
    if (!change || change.action === 'no-op') continue;
    const address = printInstance(change.address);
    const deposed = `${address} (destroy deposed `;
    const newlyDeposed = theirNames.find(
      (name) => name.startsWith(deposed) && !oldKeys.some((key) => name.includes(key)),
    );
    if (step.kind === 'make') named.set(address, index);
    else if (change.deposed) named.set(`${deposed}${change.deposed})`, index);
    else named.set(change.action === 'create-then-delete' ? (newlyDeposed ?? deposed) : `${address} (destroy)`, index);
  }
  return named;
}

export function compareOrder(dot: string, plan: Plan): { checked: number; unmatched: string[]; missing: string[] } {
  const edges = edgesOfDot(dot);
  const theirNames = [...new Set([...edges.keys(), ...[...edges.values()].flat()])];
  const steps = stepsByName(plan, theirNames);
  const unmatched = [...steps.keys()].filter((name) => !theirNames.includes(name));
  const missing: string[] = [];
  let checked = 0;
  for (const [name, step] of steps) {
    const ours = reachable([step], (index) => plan.steps[index]?.after ?? []);
    for (const earlier of reachable(edges.get(name) ?? [], (node) => edges.get(node) ?? [])) {
      const earlierStep = steps.get(earlier);
      if (earlierStep === undefined) continue;
      checked++;
      if (!ours.has(earlierStep)) missing.push(`${name} must wait for ${earlier}`);
    }
  }
  return { checked, unmatched, missing };
}
