// Graph algorithms that use no recursion, because a chain can be deeper than the stack.
export type Successors<Node> = (node: Node) => readonly Node[];

/** Everything that can be reached from `starts`, themselves included. */
export function reachable<Node>(starts: Iterable<Node>, successors: Successors<Node>): Set<Node> {
  const found = new Set(starts);
  for (const node of found) for (const next of successors(node)) found.add(next);
  return found;
}

interface Visit<Node> {
  readonly node: Node;
  readonly successors: readonly Node[];
  readonly order: number;
  lowest: number;
  next: number;
  closed: boolean;
}

/** The groups of nodes that can all reach each other (Tarjan's algorithm). A group comes after those that it reaches. */
export function stronglyConnected<Node>(nodes: Iterable<Node>, successors: Successors<Node>): Node[][] {
  const visits = new Map<Node, Visit<Node>>();
  const open: Visit<Node>[] = [];
  const trail: Visit<Node>[] = [];
  const groups: Node[][] = [];
  const enter = (node: Node): void => {
    const visit = {
      node,
      successors: successors(node),
      order: visits.size,
      lowest: visits.size,
      next: 0,
      closed: false,
    };
    visits.set(node, visit);
    open.push(visit);
    trail.push(visit);
  };
  for (const start of nodes) {
    if (!visits.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const successor = visit.successors[visit.next++];
      if (successor !== undefined) {
        const seen = visits.get(successor);
        if (!seen) enter(successor);
        else if (!seen.closed) visit.lowest = Math.min(visit.lowest, seen.order);
        continue;
      }
      trail.pop();
      const caller = trail.at(-1);
      if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
      if (visit.lowest !== visit.order) continue;
      const members = open.splice(open.lastIndexOf(visit));
      for (const member of members) member.closed = true;
      groups.push(members.map(({ node }) => node));
    }
  }
  return groups;
}

/** A shortest way from `start` back to itself, without repeating it at the end; empty if there is none. */
export function loopThrough<Node>(start: Node, successors: Successors<Node>): Node[] {
  const cameFrom = new Map<Node, Node>();
  const queue = [start];
  for (const node of queue) {
    for (const next of successors(node)) {
      if (cameFrom.has(next)) continue;
      cameFrom.set(next, node);
      queue.push(next);
    }
    if (cameFrom.has(start)) break;
  }
  const loop: Node[] = [];
  for (let node = cameFrom.get(start); node !== undefined; node = node === start ? undefined : cameFrom.get(node)) {
    loop.push(node);
  }
  return loop.toReversed();
}
