import { printPath, type PathStep } from '../../engine/values/path.ts';

/** Any extension is an unknown value. This one holds a map of what is known about it. */
export const REFINED_UNKNOWN = 12;
export const REFINEMENT = { isNull: 1, prefix: 2, lower: 3, upper: 4, minLength: 5, maxLength: 6 } as const;

/** A value that does not fit its type. It names the place and never the content, which may be secret. */
export class CodecError extends Error {
  readonly #problem: string;
  readonly #path: readonly PathStep[];

  constructor(problem: string, path: readonly PathStep[] = []) {
    super(path.length > 0 ? `${printPath(path)}: ${problem}` : problem);
    this.#problem = problem;
    this.#path = path;
  }

  /** Paths are built only on the way out of a failure, so that success costs nothing. */
  static within(thrown: unknown, step: PathStep): unknown {
    return thrown instanceof CodecError ? new CodecError(thrown.#problem, [step, ...thrown.#path]) : thrown;
  }
}
