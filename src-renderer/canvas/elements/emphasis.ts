// What stands out: the selection with all that it depends on and all that depends on it, or the path of "Why?".
import { reachable } from '../../../shared/diagram/reach.ts';
import type { View, ViewEdge } from '../../../shared/diagram/view/view.ts';

export type Emphasis = 'selected' | 'dependency' | 'dependent' | 'lit' | 'faded';

export interface Emphases {
  readonly ofNode: (id: string) => Emphasis | undefined;
  readonly ofEdge: (edge: ViewEdge) => Emphasis | undefined;
}

/** In a smaller picture, colour on the edges is enough. */
const NODES_BEFORE_FADING = 20;

export function emphasesOf(view: View, selected: readonly string[], lit: readonly string[], edge?: string): Emphases {
  if (lit.length > 0) {
    const path = new Set(lit.map((id) => view.standIns.get(id)));
    return {
      ofNode: (id) => (path.has(id) ? 'lit' : undefined),
      ofEdge: ({ from, to }) => (path.has(from) && path.has(to) ? 'lit' : 'faded'),
    };
  }
  if (selected.length === 0)
    return { ofNode: () => undefined, ofEdge: ({ id }) => (id === edge ? 'selected' : undefined) };

  const links = [...view.edges, ...view.minorEdges];
  const dependencies = reachable(links, selected, 'dependencies');
  const dependents = reachable(links, selected, 'dependents');
  const nesting = view.nodes.flatMap(({ id, parent }) => (parent === undefined ? [] : { from: parent, to: id }));
  const around = reachable(nesting, [...dependencies, ...dependents], 'dependents');
  const within = reachable(nesting, selected, 'dependencies');
  return {
    ofNode(id) {
      if (selected.includes(id)) return 'selected';
      if (dependencies.has(id)) return 'dependency';
      if (dependents.has(id) || within.has(id)) return 'dependent';
      return view.nodes.length > NODES_BEFORE_FADING && !around.has(id) ? 'faded' : undefined;
    },
    ofEdge({ from, to }) {
      if (dependencies.has(from)) return 'dependency';
      return dependents.has(to) ? 'dependent' : 'faded';
    },
  };
}
