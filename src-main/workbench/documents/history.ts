// One undo history for the canvas, the forms and the code pane. A step is the texts before and after it.
import { combine, invert, type FileChange } from './change.ts';

const MOST_STEPS = 200;

export interface Step {
  readonly label: string;
  readonly changes: readonly FileChange[];
  /** May supply other changes than the plain inverse: undoing an applied rename has to write the reverse move. */
  readonly undo?: () => Promise<readonly FileChange[] | undefined>;
}

export class History {
  readonly #done: Step[] = [];
  #undone: Step[] = [];

  get labels(): { readonly undo?: string; readonly redo?: string } {
    return { undo: this.#done.at(-1)?.label, redo: this.#undone.at(-1)?.label };
  }

  /** The step that was made last, unless something has been undone since. */
  get latest(): Step | undefined {
    return this.#undone.length === 0 ? this.#done.at(-1) : undefined;
  }

  /** Adds knock-on changes to the latest step, so that one undo takes back both. */
  extend(changes: readonly FileChange[]): void {
    const step = this.latest;
    if (step) this.#done.splice(-1, 1, { ...step, changes: combine(step.changes, changes) });
  }

  record(step: Step): void {
    if (this.#done.push(step) > MOST_STEPS) this.#done.shift();
    this.#undone = [];
  }

  /** A step whose `write` throws stays where it is. */
  async undo(write: (changes: readonly FileChange[]) => void): Promise<void> {
    const step = this.#done.at(-1);
    if (!step) return;
    const changes = (await step.undo?.()) ?? invert(step.changes);
    write(changes);
    this.#done.pop();
    this.#undone.push({ ...step, changes: invert(changes) });
  }

  redo(write: (changes: readonly FileChange[]) => void): void {
    const step = this.#undone.at(-1);
    if (!step) return;
    write(step.changes);
    this.#undone.pop();
    this.#done.push(step);
  }
}
