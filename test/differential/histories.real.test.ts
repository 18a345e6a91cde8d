// GROUNDPLAN_FUZZ_MINUTES=60 keeps going with one seed after another, from GROUNDPLAN_FUZZ_SEED on.
// GROUNDPLAN_FUZZ_KEEP names a folder that keeps the project of each history that differs.
import { expect, test } from 'vitest';
import { emptyTally, playHistory } from './histories/play.ts';

const FIRST_SEED = Number(process.env.GROUNDPLAN_FUZZ_SEED ?? 1);
const MINUTES = Number(process.env.GROUNDPLAN_FUZZ_MINUTES ?? 0);
const QUICK_HISTORIES = 4;
const LENGTH = 6;

test(
  'generated histories agree with OpenTofu in plan, order and state',
  { timeout: (MINUTES + 15) * 60_000 },
  async () => {
    const end = Date.now() + MINUTES * 60_000;
    const tally = emptyTally();
    const found: string[] = [];
    for (let played = 0; played < QUICK_HISTORIES || Date.now() < end; played++) {
      await playHistory(FIRST_SEED + played, LENGTH, tally).catch((thrown: unknown) => {
        found.push(String(thrown));
        if (MINUTES > 0) console.log(String(thrown));
      });
      if (MINUTES > 0) console.log(JSON.stringify({ seed: FIRST_SEED + played, ...tally }));
    }
    expect(found).toEqual([]);
    // Agreeing on refusals and empty plans alone would prove little.
    expect(tally.changes).toBeGreaterThan(tally.steps);
    expect(tally.orderings).toBeGreaterThan(tally.steps);
  },
);
