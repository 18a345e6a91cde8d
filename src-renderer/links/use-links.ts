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

function linksOf({ nodes, edges }: Diagram, ids: readonly string[]): Links {
  const chosen = new Set(ids);
  const modules = nodes.filter(({ kind, address }) => kind === 'module' && chosen.has(address));
  for (const node of nodes) if (modules.some(({ address }) => isInside(node, address))) chosen.add(node.address);
  const others = nodes.filter((node) => !chosen.has(node.address) && isTelling(node));
  const among = (reached: ReadonlySet<string>): DiagramNode[] => others.filter(({ address }) => reached.has(address));

  const near = reachable(edges, [...chosen], 'dependents', 1);
  return {
    direct: among(near),
    indirect: among(reachable(edges, [...chosen], 'dependents')).filter(({ address }) => !near.has(address)),
    uses: among(reachable(edges, [...chosen], 'dependencies', 1)),
  };
}

export function useLinks(ids: readonly string[]): Links {
  const diagram = useScene(({ scene }) => scene?.diagram ?? EMPTY_DIAGRAM);
  return useMemo(() => linksOf(diagram, ids), [diagram, ids]);
}
