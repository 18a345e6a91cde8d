import { useMemo } from 'react';
import type { Point } from '../../../shared/diagram/layout/geometry.ts';
import { layoutEdgeOf, type Picture } from '../../../shared/diagram/layout/picture.ts';
import { routeEdges } from '../../../shared/diagram/layout/routing.ts';
import type { ViewEdge } from '../../../shared/diagram/view/view.ts';
import { useSelection } from '../../selection/store.ts';
import { planOfNode, usePlans } from '../state/plans.ts';
import type { Scene } from '../state/scene.ts';
import { useCanvasSelection } from '../state/selection.ts';
import { emphasesOf } from './emphasis.ts';
import { flowEdge, flowNode, type FlowEdge, type FlowNode } from './projection.ts';

export interface Drag {
  /** Of the nodes that are under the mouse, relative to their frames. */
  readonly positions: ReadonlyMap<string, Point>;
  readonly over?: string;
}

/** The ids of the drawn nodes that stand for the selection. */
export function useSelectedNodes({ view, picture }: Scene): readonly string[] {
  const blocks = useCanvasSelection((selection) => selection.blocks);
  const instance = useCanvasSelection((selection) => selection.instance);
  return useMemo(() => {
    if (instance !== undefined && picture.boxes.has(instance)) return [instance];
    return blocks.flatMap((block) => view.standIns.get(block) ?? []);
  }, [view, picture, blocks, instance]);
}

const MOST_EXTRA_EDGES = 60;

/** Minor edges come back while one of their ends matters. */
function withMinorEdges(
  scene: Scene,
  stressed: readonly string[],
  selectedEdge?: string,
): [ViewEdge[], Picture['routes']] {
  const { view, graph, picture } = scene;
  const extra = view.minorEdges
    .filter(({ id, from, to }) => id === selectedEdge || stressed.includes(from) || stressed.includes(to))
    .slice(0, MOST_EXTRA_EDGES);
  const edges = [...view.edges, ...extra];
  if (extra.length === 0) return [edges, picture.routes];
  return [edges, routeEdges({ ...graph, edges: edges.map(layoutEdgeOf) }, picture.boxes, picture)];
}

export function useElements(scene: Scene, drag: Drag): { nodes: FlowNode[]; edges: FlowEdge[] } {
  const { view, picture, choices, readOnly } = scene;
  const plans = usePlans();
  const selected = useSelectedNodes(scene);
  const selectedEdge = useCanvasSelection((selection) => selection.edge);
  const lit = useSelection((selection) => selection.lit);
  const emphases = useMemo(() => emphasesOf(view, selected, lit, selectedEdge), [view, selected, lit, selectedEdge]);
  const planned = useMemo(() => view.nodes.map((node) => ({ node, ...planOfNode(node, plans) })), [view, plans]);
  const [shownEdges, routes] = useMemo(
    () => withMinorEdges(scene, [...selected, ...lit], selectedEdge),
    [scene, selected, lit, selectedEdge],
  );

  return useMemo(() => {
    const nodes: FlowNode[] = [];
    const depths = new Map<string | undefined, number>();
    const moving = new Set<string | undefined>(drag.positions.keys());
    for (const entry of planned) {
      const { id, parent } = entry.node;
      const box = picture.boxes.get(id);
      if (!box) continue;
      const origin = picture.boxes.get(parent ?? '') ?? { x: 0, y: 0 };
      const depth = (depths.get(parent) ?? 0) + 1;
      depths.set(id, depth);
      if (moving.has(parent)) moving.add(id);
      const position = drag.positions.get(id) ?? { x: box.x - origin.x, y: box.y - origin.y };
      const state = { readOnly, unfolded: choices.unfolded.has(id), receiving: drag.over === id };
      const placement = { ...box, ...position, depth, selected: selected.includes(id) };
      nodes.push(flowNode({ ...entry, ...state, emphasis: emphases.ofNode(id) }, placement));
    }
    const edges = shownEdges.map((edge) => {
      const route = moving.has(edge.from) || moving.has(edge.to) ? undefined : routes.get(edge.id);
      return flowEdge({ edge, route, emphasis: emphases.ofEdge(edge) });
    });
    return { nodes, edges };
  }, [planned, picture, choices, readOnly, drag, selected, emphases, shownEdges, routes]);
}
