import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import { loopThrough, reachable, stronglyConnected } from '../graph/cycles.ts';
import type { Step, Task } from './plan.ts';

/** An execution graph while it is built. A step is named by its index. */
export class StepGraph {
  readonly #tasks: Task[] = [];
  readonly #firm: number[][] = [];
  readonly #soft: number[][] = [];

  add(task: Task, after: readonly number[] = []): number {
    this.#firm.push([...after]);
    this.#soft.push([]);
    return this.#tasks.push(task) - 1;
  }

  /** A soft wait is given up if it would close a cycle. */
  wait(step: number, after: number | undefined, strength: 'firm' | 'soft' = 'firm'): void {
    if (after !== undefined) (strength === 'firm' ? this.#firm : this.#soft)[step]?.push(after);
  }

  /** Changes the task of each step that `starts` wait for so far, and of those steps themselves. */
  spread(starts: readonly number[], change: (task: Task) => Task): void {
    for (const step of reachable(starts, (from) => this.#firm[from] ?? [])) {
      const task = this.#tasks[step];
      if (task) this.#tasks[step] = change(task);
    }
  }

  finish(describe: (task: Task) => string | undefined, diagnostics: Diagnostic[]): Step[] {
    const allWaits = (step: number): readonly number[] => [...(this.#firm[step] ?? []), ...(this.#soft[step] ?? [])];
    for (const knot of stronglyConnected(this.#tasks.keys(), allWaits).filter(({ length }) => length > 1)) {
      const members = new Set(knot);
      for (const step of knot) this.#soft[step] = this.#soft[step]?.filter((other) => !members.has(other)) ?? [];
      const inside = (step: number): readonly number[] => allWaits(step).filter((other) => members.has(other));
      const [start] = stronglyConnected(knot, inside).find(({ length }) => length > 1) ?? [];
      if (start === undefined) continue;
      const names = loopThrough(start, inside).flatMap((step) => {
        const task = this.#tasks[step];
        return (task && describe(task)) ?? [];
      });
      const detail = `Each of these has to wait for the next, and the last for the first: ${names.join(' → ')}. Make the change in two applies.`;
      diagnostics.push(error('Cycle', detail));
    }
    return this.#tasks.map((task, step) => ({ ...task, after: [...new Set(allWaits(step))] }));
  }
}

/** Steps that others wait for, or that wait for others, as one. Its joins are made when they are first needed. */
export class StepGroup {
  readonly members: number[] = [];
  readonly #graph: StepGraph;
  #entry: number | undefined;
  #exit: number | undefined;

  constructor(graph: StepGraph) {
    this.#graph = graph;
  }

  /** The step that all members wait for. */
  get entry(): number {
    if (this.#entry === undefined) {
      this.#entry = this.#graph.add({ kind: 'join' });
      for (const member of this.members) this.#graph.wait(member, this.#entry);
    }
    return this.#entry;
  }

  /** The step that waits for all members. */
  get exit(): number {
    return (this.#exit ??= this.#graph.add({ kind: 'join' }, this.members));
  }
}
