/** Lets a number of tasks run at a time, in the order in which they were given. */
export class Limiter {
  #free: number;
  #waiting: (() => void)[] = [];
  #next = 0;

  constructor(slots: number) {
    this.#free = slots;
  }

  async run<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await task();
    } finally {
      this.#handOver();
    }
  }

  #handOver(): void {
    const waiter = this.#waiting[this.#next++];
    if (waiter) return waiter();
    this.#waiting = [];
    this.#next = 0;
    this.#free++;
  }
}
