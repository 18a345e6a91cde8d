export const PARALLEL_DOWNLOADS = 6;

export type Limited = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs at most `count` pieces of work at a time, in the order in which they come. */
export function limitTo(count: number): Limited {
  const waiting: (() => void)[] = [];
  let free = count;
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
