// Finds blocks by address, by readable type, or by a value.
import fuzzysort from 'fuzzysort';
import { isValueKind, type Diagram, type DiagramNode } from './model.ts';
import { lookOfNode } from './view/captions.ts';

export interface Match {
  readonly node: DiagramNode;
  /** The value that matched, if it was one. */
  readonly value?: string;
}

const LEAST_SCORE = 0.3;
/** A value matches as written, and ranks with a fair match of a name. */
const VALUE_SCORE = 0.6;

function valuesOf({ facts, instances = [], literals = [] }: DiagramNode): string[] {
  return [...facts, ...instances.flatMap((instance) => [instance.label, ...instance.facts]), ...literals];
}

/** What is drawn comes before variables and unused blocks. */
function weightOf({ kind, count }: DiagramNode): number {
  return isValueKind(kind) || count === 0 ? 0.6 : 1;
}

export function searchDiagram({ nodes }: Diagram, query: string, limit: number): Match[] {
  const wanted = query.trim().toLowerCase();
  if (wanted === '') return [];
  const keys = ['address', (node: DiagramNode): string => lookOfNode(node).label];
  const named = fuzzysort.go(wanted, nodes, { keys, threshold: LEAST_SCORE, limit: nodes.length });
  const scores = new Map(named.map(({ obj, score }) => [obj, score]));
  return nodes
    .map((node) => {
      const value = valuesOf(node).find((text) => text.toLowerCase().includes(wanted));
      return {
        node,
        value,
        score: weightOf(node) * Math.max(scores.get(node) ?? 0, value === undefined ? 0 : VALUE_SCORE),
      };
    })
    .filter(({ score }) => score > 0)
    .toSorted((left, right) => right.score - left.score)
    .slice(0, limit);
}
