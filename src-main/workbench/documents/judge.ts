// HashiCorp's own parser is the independent judge of drawn edits, so that a fault of ours cannot break a file.
import { error, messageOf, Refusal } from '../../../shared/diagnostic.ts';
import type { FileChange } from './change.ts';

async function objection(file: string, text: string): Promise<string | undefined> {
  const { parse } = await import('@cdktf/hcl2json');
  return parse(file, text).then(() => undefined, messageOf);
}

/** Refuses a change that leaves a file unreadable to hcl2json, unless it could not read the file before either. */
export async function judgeChanges(changes: readonly FileChange[]): Promise<void> {
  for (const { file, before = '', after } of changes) {
    if (after === undefined || !/\.(tf|tofu|tfvars)$/.test(file)) continue;
    const problem = await objection(file, after);
    if (problem === undefined || (await objection(file, before)) !== undefined) continue;
    throw new Refusal(error('The edit was not saved', `It would leave ${file} with invalid syntax: ${problem}`));
  }
}
