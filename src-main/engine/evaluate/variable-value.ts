import { error, type Diagnostic, type SourceRange } from '../../../shared/diagnostic.ts';
import type { Variable } from '../config/model.ts';
import type { GivenValue } from '../context.ts';
import { describeMismatch } from '../values/convert.ts';
import { deepMarks, EPHEMERAL, NO_MARKS, SENSITIVE, withMarks } from '../values/marks.ts';
import { describeType, withoutOptional } from '../values/type-relations.ts';
import { unknownValue, type Value } from '../values/value.ts';
import { applyConstraint } from './type-constraint.ts';

function declaredMarks(variable: Variable, value: Value): Value {
  return withMarks(value, (variable.sensitive ? SENSITIVE : NO_MARKS) | (variable.ephemeral ? EPHEMERAL : NO_MARKS));
}

export function unknownVariable(variable: Variable): Value {
  return declaredMarks(variable, unknownValue(withoutOptional(variable.constraint.type)));
}

/** A variable's value from what is given: defaulted, converted and marked. `name` is its address, for messages. */
export function variableValue(
  variable: Variable,
  given: GivenValue | undefined,
  name: string,
  diagnostics: Diagnostic[],
): Value {
  const refuse = (summary: string, detail: string, range: SourceRange = variable.block.headerRange): Value => {
    diagnostics.push(error(summary, detail, range));
    return unknownVariable(variable);
  };
  if (!given || (given.value.kind === 'null' && !variable.nullable)) {
    if (variable.default) return declaredMarks(variable, variable.default);
    return given
      ? refuse('Required variable not set', `${name} cannot be null.`, given.range)
      : refuse('No value for required variable', `${name} has no default, and no value is given.`);
  }
  // The excerpt of a variable file would show the secret.
  const range = variable.sensitive || variable.ephemeral ? undefined : given.range;
  if (deepMarks(given.value) & EPHEMERAL && !variable.ephemeral) {
    return refuse(
      'Ephemeral value not allowed',
      `${name} is given an ephemeral value, but lacks ephemeral = true.`,
      given.range,
    );
  }
  const converted = applyConstraint(given.value, variable.constraint);
  if ('value' in converted) return declaredMarks(variable, converted.value);
  const isSecret = variable.sensitive || (deepMarks(given.value) & SENSITIVE) !== 0;
  const problem = isSecret ? `it must be ${describeType(variable.constraint.type)}` : describeMismatch(converted);
  return refuse('Invalid value for input variable', `The value does not fit ${name}: ${problem}.`, range);
}
