/** A queue of numbers that gives back the one with the lowest priority first. */
export class Heap {
  private readonly items: number[] = [];
  private readonly priorities: number[] = [];

  push(item: number, priority: number): void {
    let index = this.items.length;
    while (index > 0 && this.priorityAt((index - 1) >> 1) > priority) {
      this.move((index - 1) >> 1, index);
      index = (index - 1) >> 1;
    }
    this.items[index] = item;
    this.priorities[index] = priority;
  }

  pop(): number | undefined {
    const lowest = this.items[0];
    const [item, priority] = [this.items.pop(), this.priorities.pop()];
    if (item === undefined || priority === undefined || this.items.length === 0) return lowest;
    let index = 0;
    for (;;) {
      const left = 2 * index + 1;
      const child = this.priorityAt(left + 1) < this.priorityAt(left) ? left + 1 : left;
      if (this.priorityAt(child) >= priority) break;
      this.move(child, index);
      index = child;
    }
    this.items[index] = item;
    this.priorities[index] = priority;
    return lowest;
  }

  private priorityAt(index: number): number {
    return index < this.priorities.length ? (this.priorities[index] ?? Infinity) : Infinity;
  }

  private move(from: number, to: number): void {
    this.items[to] = this.items[from] ?? 0;
    this.priorities[to] = this.priorityAt(from);
  }
}
