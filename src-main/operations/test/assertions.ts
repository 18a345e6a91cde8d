import { error, hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Expression, Traversal } from '../../../shared/hcl/tree.ts';
import type { Condition } from '../../engine/config/model.ts';
import type { OpenEvaluation } from '../../engine/evaluate/console.ts';
import { printTraversal, statementAbout } from '../../engine/evaluate/expressions/involved-values.ts';
import { convert } from '../../engine/values/convert.ts';
import { NO_MARKS } from '../../engine/values/marks.ts';
import { BOOL, STRING } from '../../engine/values/type.ts';
import type { Value } from '../../engine/values/value.ts';
import { worstOf, type Verdict } from './model.ts';

type Evaluate = (expression: Expression) => ReturnType<OpenEvaluation['evaluate']>;

async function describeTraversal(traversal: Traversal, evaluate: Evaluate): Promise<NonNullable<Diagnostic['values']>> {
  const name = printTraversal(traversal);
  const { value, diagnostics } = await evaluate(parseExpression(name, traversal.range.file).expression);
  return hasErrors(diagnostics) ? [] : [{ name, statement: statementAbout(value) }];
}

async function failure(
  summary: string,
  detail: string,
  condition: Expression,
  evaluate: Evaluate,
): Promise<Diagnostic> {
  const described = await Promise.all(
    traversalsIn(condition).map((traversal) => describeTraversal(traversal, evaluate)),
  );
  const values = [...new Map(described.flat().map((value) => [value.name, value])).values()];
  return { ...error(summary, detail, condition.range), values };
}

function messageText(message: Value): string {
  if (message.marks !== NO_MARKS) return 'The message is hidden, because it holds a sensitive or ephemeral value.';
  return message.kind === 'string' ? message.value.trim() : 'The message is not known.';
}

async function judge(
  { condition, message }: Condition,
  evaluate: Evaluate,
  diagnostics: Diagnostic[],
): Promise<Verdict> {
  const [verdict, said] = [await evaluate(condition), await evaluate(message)];
  const own = [...verdict.diagnostics, ...said.diagnostics];
  const text = convert(said.value, STRING);
  if ('problem' in text) own.push(error('Invalid error message', 'The message must be a string.', message.range));
  diagnostics.push(...own);
  if (hasErrors(own) || 'problem' in text) return 'error';

  const converted = convert(verdict.value, BOOL);
  if ('value' in converted && converted.value.kind === 'bool') {
    if (converted.value.value) return 'pass';
    diagnostics.push(await failure('Test assertion failed', messageText(text.value), condition, evaluate));
    return 'fail';
  }
  const [summary, detail] =
    verdict.value.kind === 'unknown'
      ? [
          'Unknown condition',
          'It depends on a value that is known only after apply. Use command = apply, or override that value.',
        ]
      : ['Invalid condition', 'A condition must be either true or false.'];
  diagnostics.push(await failure(summary, detail, condition, evaluate));
  return 'error';
}

/** Every assertion is checked, whatever became of the others. */
export async function checkAssertions(
  assertions: readonly Condition[],
  evaluate: Evaluate,
  diagnostics: Diagnostic[],
): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const assertion of assertions) verdicts.push(await judge(assertion, evaluate, diagnostics));
  return worstOf(verdicts);
}
