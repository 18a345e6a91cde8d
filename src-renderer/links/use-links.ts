// What lies behind a node's edges, however the canvas is grouped, folded or filtered.
import { useMemo } from 'react';
import { EMPTY_DIAGRAM, isInside, isObject, type Diagram, type DiagramNode } from '../../shared/diagram/model.ts';
import { reachable } from '../../shared/diagram/reach.ts';
import { useScene } from '../canvas/state/scene.ts';

export interface Links {
  /** What reads the nodes, if need be through locals, variables and outputs. */
  readonly direct: readonly DiagramNode[];
  /** What reads those in turn. */
  readonly indirect: readonly DiagramNode[];
  readonly uses: readonly DiagramNode[];
}

/** Values that are only passed on, and blocks without instances, would bury what is really affected. */
function isTelling(node: DiagramNode): boolean {
  return (
    node.count !== 0 && (isObject(node) || node.missing === true || (node.kind === 'output' && node.module === ''))
  );
}

/** The same blocks in other calls of their module. */
export function twinsOf({ nodes }: Diagram, ids: readonly string[]): DiagramNode[] {
  const chosen = new Set(ids);
  const placeOf = ({ range }: DiagramNode): string | undefined => range && `${range.start} ${range.file}`;
  const places = new Set(nodes.filter(({ address }) => chosen.has(address)).map(placeOf));
  return nodes.filter((node) => node.range && !chosen.has(node.address) && places.has(placeOf(node)));
}

function linksOf(diagram: Diagram, ids: readonly string[], reach: 'object' | 'code'): Links {
  const { nodes, edges } = diagram;
  const twins = reach === 'code' ? twinsOf(diagram, ids) : [];
  const chosen = new Set([...ids, ...twins.map(({ address }) => address)]);
  const modules = nodes.filter(({ kind, address }) => kind === 'module' && chosen.has(address));
  for (const node of nodes) if (modules.some(({ address }) => isInside(node, address))) chosen.add(node.address);
  const others = nodes
    .filter((node) => !chosen.has(node.address) && isTelling(node))
    .toSorted((left, right) => Number(isObject(right)) - Number(isObject(left)));
  const among = (reached: ReadonlySet<string>): DiagramNode[] => others.filter(({ address }) => reached.has(address));

  const near = reachable(edges, [...chosen], 'dependents', 1);
  return {
    direct: among(near),
    indirect: among(reachable(edges, [...chosen], 'dependents')).filter(({ address }) => !near.has(address)),
    uses: among(reachable(edges, [...chosen], 'dependencies', 1)),
  };
}

/** With `code`, the links of the nodes' twins count as well. */
export function useLinks(ids: readonly string[], reach: 'object' | 'code'): Links {
  const diagram = useScene(({ scene }) => scene?.diagram ?? EMPTY_DIAGRAM);
  return useMemo(() => linksOf(diagram, ids, reach), [diagram, ids, reach]);
}
