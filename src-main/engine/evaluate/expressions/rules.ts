import type { Expression, ExpressionOf } from '../../../../shared/hcl/tree.ts';
import { parseNumber } from '../../values/number.ts';
import { NULL, boolValue, numberValue, stringValue, tupleValue, type Value } from '../../values/value.ts';
import { evaluateCall } from './calls.ts';
import { evaluateConditional } from './conditional.ts';
import { withinLimits, type Evaluation } from './evaluation.ts';
import { evaluateFor } from './for.ts';
import { evaluateObject } from './object.ts';
import { evaluateBinary, evaluateUnary } from './operators.ts';
import { evaluateReference } from './references.ts';
import { evaluateSplat } from './splat.ts';
import { evaluateTemplate } from './template.ts';

function evaluateNumber(literal: ExpressionOf<'number'>, evaluation: Evaluation): Value {
  const number = parseNumber(literal.text);
  if (number) return numberValue(number);
  return evaluation.fail('Invalid number literal', 'This is not a number between 10^-78,000 and 10^78,000.', literal);
}

export function applyRule(expression: Expression, evaluation: Evaluation): Value {
  switch (expression.kind) {
    case 'null':
      return NULL;
    case 'bool':
      return boolValue(expression.value);
    case 'number':
      return evaluateNumber(expression, evaluation);
    case 'bare-key':
      return stringValue(expression.name);
    case 'json-string':
      return evaluation.constantsOnly ? stringValue(expression.text) : evaluation.evaluate(expression.template);
    case 'template':
      return evaluateTemplate(expression, evaluation);
    case 'variable':
    case 'attribute':
    case 'index':
      return evaluateReference(expression, evaluation);
    case 'splat':
      return evaluateSplat(expression, evaluation);
    case 'splat-element':
      return evaluation.splatElement;
    case 'call':
      return evaluateCall(expression, evaluation);
    case 'unary':
      return evaluateUnary(expression, evaluation);
    case 'binary':
      return evaluateBinary(expression, evaluation);
    case 'conditional':
      return evaluateConditional(expression, evaluation);
    case 'parentheses':
      return evaluation.evaluate(expression.inner);
    case 'tuple':
      return withinLimits(tupleValue(expression.elements.map((element) => evaluation.evaluate(element))));
    case 'object':
      return evaluateObject(expression, evaluation);
    case 'for':
      return evaluateFor(expression, evaluation);
    case 'invalid':
      return evaluation.failWith(expression.diagnostic);
  }
}
