// Groundplan's answers, in the words that `tofu console` uses.
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { evaluate } from '../../../src-main/engine/evaluate/expression.ts';
import type { Scope } from '../../../src-main/engine/evaluate/scope.ts';
import { applyConstraint, parseTypeConstraint } from '../../../src-main/engine/evaluate/type-constraint.ts';
import { builtInFunctions } from '../../../src-main/engine/functions/library.ts';
import { EPHEMERAL, NO_MARKS, SENSITIVE, withMarks } from '../../../src-main/engine/values/marks.ts';
import { printValue } from '../../../src-main/engine/values/print.ts';
import { compareText } from '../../../src-main/engine/values/text.ts';
import type { Type } from '../../../src-main/engine/values/type.ts';
import { UNKNOWN, objectValue, type Value } from '../../../src-main/engine/values/value.ts';
import { VARIABLES } from './vocabulary.ts';

export const FAILS = 'error';

function parsed(text: string) {
  const { expression, diagnostics } = parseExpression(text, 'generated');
  if (diagnostics.length > 0) throw new Error(`${text} does not parse: ${diagnostics[0]!.detail}`);
  return expression;
}

/** Undefined if the type is wrong, or the value does not fit it. */
export function declaredValue(type: string, value: string | undefined): Value | undefined {
  const diagnostics: Diagnostic[] = [];
  const constraint = parseTypeConstraint(parsed(type), diagnostics);
  const result = applyConstraint(
    value === undefined ? UNKNOWN : evaluate(parsed(value), undefined, diagnostics),
    constraint,
  );
  return 'value' in result && diagnostics.length === 0 ? result.value : undefined;
}

export function scopeIn(folder: string): Scope {
  const marks = { sensitive: SENSITIVE, ephemeral: EPHEMERAL, none: NO_MARKS };
  const variables = objectValue(
    Object.entries(VARIABLES).map(([name, variable]) => [
      name,
      withMarks(declaredValue(variable.type, variable.default)!, marks[variable.flag ?? 'none']),
    ]),
  );
  const functions = builtInFunctions({ folder, pure: false });
  return {
    resolve: ({ root, range }) =>
      root === 'var' ? { value: variables, consumed: 0 } : { problem: error('Unknown name', root, range) },
    findFunction(name, range) {
      const spec = functions.find(name);
      return spec ? { spec } : { problem: error('Unknown function', name, range) };
    },
  };
}

export function evaluateText(text: string, scope: Scope | undefined) {
  const diagnostics: Diagnostic[] = [];
  return { value: evaluate(parsed(text), scope, diagnostics), diagnostics };
}

/** As `type()` shows it, without spaces and commas. */
export function typeText(type: Type): string {
  if ('element' in type) return `${type.kind}(${typeText(type.element)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map(typeText).join('')}])`;
  if (type.kind !== 'object') return type.kind;
  const attributes = [...type.attributes].sort(([left], [right]) => compareText(left, right));
  return `object({${attributes.map(([name, part]) => `${name}:${typeText(part)}`).join('')}})`.replace(/[\s,]/g, '');
}

/** `console` hides what is marked and says nothing about an unknown, so these reveal marks, nullness and content. */
export function probe(expression: string): string {
  return `[for it in [${expression}] : [it, true ? null : it, it == null, try(nonsensitive(jsonencode(it)), 0)]][0]`;
}

export function ourAnswer(expression: string, scope: Scope): string {
  const { value, diagnostics } = evaluateText(expression, scope);
  if (diagnostics.length > 0) return FAILS;
  return `${typeText(value.type)}\n${printValue(evaluateText(probe(expression), scope).value)}`;
}
