// Many small changes in few passes over a file. Changes that touch wait for the next round, as each was worked out
// from the commas and blank lines that the other takes away.
import type { TextEdit } from '../../../../shared/hcl/text-edit.ts';
import type { Draft } from '../draft.ts';

/** The edits of one small change, in the order of the text. */
export type Step = readonly [TextEdit, ...TextEdit[]];

function apart(steps: readonly Step[]): TextEdit[] {
  const takenUpTo = new Map<string, number>();
  const inOrder = steps.toSorted(([left], [right]) => left.start - right.start);
  return inOrder.flatMap((step) => {
    const [{ file, start }] = step;
    if (start <= (takenUpTo.get(file) ?? -1)) return [];
    takenUpTo.set(file, Math.max(...step.map(({ end }) => end)));
    return step;
  });
}

/** `remaining` looks at the draft afresh, and gives a step for all that is left to do. */
export function applyInRounds(draft: Draft, remaining: () => readonly Step[]): void {
  for (let steps = remaining(); steps.length > 0; steps = remaining()) draft.apply(apart(steps));
}
