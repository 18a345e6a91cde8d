// While a file has a syntax error, the picture holds still: half-typed text must not take blocks and edges away.
import { isInside, type Diagram, type DiagramNode } from '../../../shared/diagram/model.ts';

export function keepLastGood(good: Diagram, current: Diagram, brokenFiles: ReadonlySet<string>): Diagram {
  const now = new Map(current.nodes.map((node) => [node.address, node]));
  const isInBrokenFile = ({ range }: DiagramNode): boolean => brokenFiles.has(range?.file ?? '');
  const lostModules = good.nodes.filter((node) => node.kind === 'module' && isInBrokenFile(node));
  const isShielded = (node: DiagramNode): boolean =>
    isInBrokenFile(node) || lostModules.some(({ address }) => isInside(node, address));

  const nodes = new Map<string, DiagramNode>();
  for (const old of good.nodes) {
    const fresh = now.get(old.address);
    if (!fresh && !isShielded(old)) continue;
    // Errors in other files may only follow from the broken one.
    const problem = isInBrokenFile(old) ? fresh?.problem : old.problem;
    nodes.set(old.address, { ...old, range: fresh?.range ?? old.range, problem });
  }
  for (const node of current.nodes) {
    if (!nodes.has(node.address) && !isShielded(node)) nodes.set(node.address, node);
  }
  const edges = new Map([...current.edges, ...good.edges].map((edge) => [`${edge.from} ${edge.to}`, edge]));
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
  };
}
