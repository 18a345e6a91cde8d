import { groupBy } from '../collections.ts';

export interface Link {
  readonly from: string;
  readonly to: string;
}

/** The starts, and all that can be reached from them in at most `steps` links. */
export function reachable(
  links: readonly Link[],
  starts: readonly string[],
  direction: 'dependencies' | 'dependents',
  steps = Infinity,
): Set<string> {
  const [near, far] = direction === 'dependencies' ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const leaving = groupBy(links, (link) => link[near]);
  const reached = new Set(starts);
  let frontier = starts;
  for (let step = 0; step < steps && frontier.length > 0; step++) {
    const next = new Set(frontier.flatMap((id) => leaving.get(id) ?? []).map((link) => link[far]));
    frontier = [...next].filter((id) => !reached.has(id));
    for (const id of frontier) reached.add(id);
  }
  return reached;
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
