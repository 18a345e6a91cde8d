// Which elements of two sequences are the same one.
import { diffArrays } from 'diff';

/** Indexes into the two sequences. One is missing for an element that comes or goes. */
export interface Pairing {
  readonly before?: number;
  readonly after?: number;
}

/** The search is quadratic in this, so sequences that differ more are taken as wholly different. */
const MAX_EDITS = 1000;

/** Keeps order. With `pairsEdits`, an element that goes and one that comes in its place count as one that changed. */
export function alignSequences(before: readonly string[], after: readonly string[], pairsEdits: boolean): Pairing[] {
  const searchable = before.length > 0 && after.length > 0;
  const runs = searchable ? diffArrays([...before], [...after], { maxEditLength: MAX_EDITS }) : undefined;
  const pairings: Pairing[] = [];
  let [left, right, gone, come] = [0, 0, 0, 0];

  function pair(count: number): void {
    for (let step = 0; step < count; step++) pairings.push({ before: left++, after: right++ });
  }
  function settleEdits(): void {
    const paired = pairsEdits ? Math.min(gone, come) : 0;
    pair(paired);
    for (; gone > paired; gone--) pairings.push({ before: left++ });
    for (; come > paired; come--) pairings.push({ after: right++ });
    [gone, come] = [0, 0];
  }

  if (!runs) [gone, come] = [before.length, after.length];
  for (const { added, removed, count } of runs ?? []) {
    if (added) come += count;
    else if (removed) gone += count;
    else {
      settleEdits();
      pair(count);
    }
  }
  settleEdits();
  return pairings;
}

/** Ignores order: what goes, then what comes or stays. */
export function alignSets(before: readonly string[], after: readonly string[]): Pairing[] {
  const indexBefore = new Map(before.map((key, index) => [key, index]));
  const keysAfter = new Set(after);
  const gone = before.flatMap((key, index) => (keysAfter.has(key) ? [] : [{ before: index }]));
  return [...gone, ...after.map((key, index) => ({ before: indexBefore.get(key), after: index }))];
}
