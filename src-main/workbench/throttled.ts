const GATHER_MS = 80;
/** Reporting on ten thousand objects is slow, and must not take more than a tenth of the time. */
const PAUSE_PER_WORK = 10;

export interface Throttled {
  /** Runs the work shortly, once for all the calls until then. */
  soon(): void;
  /** The same, after this delay in place of the usual pause. */
  within(milliseconds: number): void;
  cancel(): void;
}

export function throttled(work: () => void): Throttled {
  let timer: NodeJS.Timeout | undefined;
  let pause = GATHER_MS;
  function cancel(): void {
    clearTimeout(timer);
    timer = undefined;
  }
  function run(): void {
    cancel();
    const start = performance.now();
    work();
    pause = Math.max(GATHER_MS, (performance.now() - start) * PAUSE_PER_WORK);
  }
  return {
    cancel,
    soon() {
      timer ??= setTimeout(run, pause);
    },
    within(milliseconds) {
      cancel();
      timer = setTimeout(run, milliseconds);
    },
  };
}
