// Arguments that the language reads before anything is evaluated: constants, keywords and bare references.
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import { isName } from '../../../shared/hcl/tokens.ts';
import { asTraversal } from '../../../shared/hcl/traversals.ts';
import type { Attribute, Block, Expression, Traversal } from '../../../shared/hcl/tree.ts';
import { evaluate } from '../evaluate/expression.ts';
import { convert } from '../values/convert.ts';
import { BOOL, STRING, type Type } from '../values/type.ts';
import type { Value } from '../values/value.ts';

function constant(attribute: Attribute | undefined, type: Type, diagnostics: Diagnostic[]): Value | undefined {
  if (!attribute) return undefined;
  const converted = convert(evaluate(attribute.expression, undefined, diagnostics), type);
  if ('value' in converted && converted.value.kind !== 'null') return converted.value;
  const detail = `The argument "${attribute.name}" must be ${type.kind === 'bool' ? 'true or false' : 'a string'}.`;
  diagnostics.push(error('Unsuitable value', detail, attribute.expression.range));
  return undefined;
}

export function constantString(attribute: Attribute | undefined, diagnostics: Diagnostic[]): string | undefined {
  const value = constant(attribute, STRING, diagnostics);
  return value?.kind === 'string' ? value.value : undefined;
}

export function constantBool(attribute: Attribute | undefined, diagnostics: Diagnostic[]): boolean | undefined {
  const value = constant(attribute, BOOL, diagnostics);
  return value?.kind === 'bool' ? value.value : undefined;
}

export function staticList(attribute: Attribute | undefined, diagnostics: Diagnostic[]): readonly Expression[] {
  if (!attribute) return [];
  const { expression } = attribute;
  if (expression.kind === 'tuple') return expression.elements;
  if (expression.kind !== 'invalid') {
    const detail = `"${attribute.name}" must be a list written out in brackets, not one that is computed.`;
    diagnostics.push(error('Invalid expression', detail, expression.range));
  }
  return [];
}

/** The block's label at `index`, reported if it is no valid name. */
export function nameLabel(block: Block, index: number, what: string, diagnostics: Diagnostic[]): string {
  const label = block.labels[index];
  if (label && !isName(label.value)) {
    const rule =
      'A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes.';
    diagnostics.push(error(`Invalid ${what}`, rule, label.range));
  }
  return label?.value ?? '';
}

export function keywordOf(expression: Expression): string | undefined {
  const traversal = asTraversal(expression);
  return traversal?.steps.length === 0 ? traversal.root : undefined;
}

/** The first choice is the default. */
export function keywordAmong<Choice extends string>(
  attribute: Attribute | undefined,
  choices: readonly [Choice, Choice],
  diagnostics: Diagnostic[],
): Choice {
  if (!attribute) return choices[0];
  const chosen = choices.find((choice) => choice === keywordOf(attribute.expression));
  if (chosen === undefined) {
    const detail = `It is either ${choices.join(' or ')}, without quotes.`;
    diagnostics.push(error(`Invalid "${attribute.name}" keyword`, detail, attribute.expression.range));
  }
  return chosen ?? choices[0];
}

export function staticTraversal(expression: Expression, diagnostics: Diagnostic[]): Traversal | undefined {
  const traversal = asTraversal(expression);
  if (!traversal && expression.kind !== 'invalid') {
    const detail = 'A plain reference is needed here: names and constant keys, without calculations or functions.';
    diagnostics.push(error('Invalid expression', detail, expression.range));
  }
  return traversal;
}
