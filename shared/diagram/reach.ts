import { append, groupBy } from '../collections.ts';

export interface Link {
  readonly from: string;
  readonly to: string;
}

type Direction = 'dependencies' | 'dependents';

/** For each node, the nodes that are one link away. */
export type LinkIndex = ReadonlyMap<string, readonly string[]>;

export function linksBy(links: readonly Link[], direction: Direction): LinkIndex {
  const [near, far] = direction === 'dependencies' ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const index = new Map<string, string[]>();
  for (const link of links) append(index, link[near], link[far]);
  return index;
}

/** The starts, and all that can be reached from them in at most `steps` links. */
export function reachableOver(index: LinkIndex, starts: readonly string[], steps = Infinity): Set<string> {
  const reached = new Set(starts);
  let frontier = starts;
  for (let step = 0; step < steps && frontier.length > 0; step++) {
    const next: string[] = [];
    for (const id of frontier) {
      for (const other of index.get(id) ?? []) {
        if (!reached.has(other)) next.push(other);
        reached.add(other);
      }
    }
    frontier = next;
  }
  return reached;
}

export function reachable(
  links: readonly Link[],
  starts: readonly string[],
  direction: Direction,
  steps?: number,
): Set<string> {
  return reachableOver(linksBy(links, direction), starts, steps);
}

/** Bounds the search for a detour, so that the work grows linearly with the graph. */
const MOST_VISITS = 150;

/** The links that a longer path already implies. Without them everything is still reachable, in cycles too. */
export function impliedLinks<Item extends Link>(
  links: readonly Item[],
  mayFollow: (link: Item, instead: Item) => boolean = () => true,
): Set<Item> {
  const leaving = groupBy(links, (link) => link.from);
  const implied = new Set<Item>();
  const hasDetour = (direct: Item): boolean => {
    const seen = new Set([direct.from]);
    for (const id of seen) {
      for (const link of leaving.get(id) ?? []) {
        if (link === direct || implied.has(link) || !mayFollow(link, direct)) continue;
        if (link.to === direct.to) return true;
        if (seen.size < MOST_VISITS) seen.add(link.to);
      }
    }
    return false;
  };
  for (const link of links) if (hasDetour(link)) implied.add(link);
  return implied;
}
