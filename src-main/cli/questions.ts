// What the command line asks of a person.
import type { Variable } from '../engine/config/model.ts';
import type { VariableSource } from '../operations/variables.ts';
import type { Invocation } from './command.ts';
import { readBoolean } from './flags.ts';
import { printable } from './print/printable.ts';

/** Whether questions may be asked: `-input=false` and `TF_INPUT=0` each forbid it. */
export function mayAsk(inputFlag: boolean, { environment }: Invocation): boolean {
  return inputFlag && readBoolean(environment.TF_INPUT ?? '') !== false;
}

/** Undefined if no answer came. */
export async function answersYes(question: string, { terminal }: Invocation): Promise<boolean | undefined> {
  terminal.print(`\n${question}\n  Only 'yes' approves it.\n`);
  const answer = await terminal.ask('  Enter a value: ');
  return answer === undefined ? undefined : answer.trimEnd() === 'yes';
}

export async function askForVariables(variables: readonly Variable[], cli: Invocation): Promise<VariableSource[]> {
  const { terminal } = cli;
  const answers: VariableSource[] = [];
  for (const { name, description, sensitive, ephemeral } of variables) {
    terminal.print(terminal.paint('bold', `var.${name}`));
    if (description) terminal.print(printable(description).replace(/^/gm, '  '));
    const answer = await terminal.ask('  Enter a value: ', { secret: sensitive || ephemeral });
    if (answer === undefined) break;
    answers.push({ kind: 'assignment', text: `${name}=${answer}` });
  }
  return answers;
}
