import type { Successors } from './cycles.ts';

/**
 * Runs every node as soon as those that it depends on have succeeded, and returns the ones that did.
 * Nodes after a failure never run, and neither do nodes in a cycle. Dependencies outside `nodes` are not waited for.
 */
export async function runGraph<Node>(
  nodes: Iterable<Node>,
  dependencies: Successors<Node>,
  run: (node: Node) => Promise<boolean>,
): Promise<ReadonlySet<Node>> {
  const progress = new Map<Node, { waitingFor: number; readonly dependents: Node[] }>();
  for (const node of nodes) progress.set(node, { waitingFor: 0, dependents: [] });
  for (const [node, own] of progress) {
    for (const dependency of dependencies(node)) {
      if (progress.get(dependency)?.dependents.push(node)) own.waitingFor++;
    }
  }

  const succeeded = new Set<Node>();
  const bugs: unknown[] = [];
  await new Promise<void>((resolve) => {
    let running = 1;
    const leave = (): void => {
      if (--running === 0) resolve();
    };
    const release = (node: Node): void => {
      succeeded.add(node);
      for (const dependent of progress.get(node)?.dependents ?? []) {
        const theirs = progress.get(dependent);
        if (theirs && --theirs.waitingFor === 0) void start(dependent);
      }
    };
    const start = async (node: Node): Promise<void> => {
      running++;
      try {
        if ((await run(node)) && bugs.length === 0) release(node);
      } catch (thrown) {
        // Work in flight must finish and be recorded before a bug of ours ends the run.
        bugs.push(thrown);
      }
      leave();
    };
    const ready = [...progress].filter(([, { waitingFor }]) => waitingFor === 0);
    for (const [node] of ready) void start(node);
    leave();
  });
  if (bugs.length > 0) throw bugs[0];
  return succeeded;
}
