const GATHER_MS = 80;

export interface Throttled {
  /** Runs the work shortly, once for all the calls until then. */
  soon(): void;
  cancel(): void;
}

export function throttled(work: () => void): Throttled {
  let timer: NodeJS.Timeout | undefined;
  function cancel(): void {
    clearTimeout(timer);
    timer = undefined;
  }
  return {
    cancel,
    soon() {
      timer ??= setTimeout(() => {
        cancel();
        work();
      }, GATHER_MS);
    },
  };
}
