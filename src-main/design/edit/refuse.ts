import { error, Refusal, type SourceRange } from '../../../shared/diagnostic.ts';

/** Ends a command. Nothing is written, since a command only changes its draft. */
export function refuse(summary: string, detail: string, range?: SourceRange): never {
  throw new Refusal(error(summary, detail, range));
}
