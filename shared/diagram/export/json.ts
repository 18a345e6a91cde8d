// The whole diagram for other programs: every block, nothing folded or hidden.
import type { ObjectPlan } from '../../api/plan.ts';
import { kindOf } from '../changes.ts';
import { groupBy } from '../../collections.ts';
import type { Diagram } from '../model.ts';

const VERSION = 1;

export function toJson({ nodes, edges }: Diagram, objects: readonly ObjectPlan[]): string {
  const changes = groupBy(objects, (object) => object.node);
  const written = nodes.map(
    ({ address, kind, module, type, name, provider, range, facts, count, problem, missing }) => ({
      address,
      kind,
      module,
      type,
      name,
      provider,
      file: range?.file,
      facts,
      count,
      problem,
      missing,
      change: kindOf(changes.get(address) ?? []),
    }),
  );
  return `${JSON.stringify({ version: VERSION, nodes: written, edges }, undefined, 2)}\n`;
}
