import { warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { asTraversal } from '../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';

/** `null.alias` is one too: the provider is spelled like the keyword. */
function isReference(expression: Expression): boolean {
  return asTraversal(expression.kind === 'attribute' ? expression.source : expression) !== undefined;
}

/** Terraform 0.11 wrote references and keywords in quotes, as in `depends_on = ["a.b"]`. They still work. */
export function unquoted(expression: Expression, diagnostics: Diagnostic[]): Expression {
  if (expression.kind !== 'template') return expression;
  const [part, ...others] = expression.parts;
  if (part?.kind !== 'text' || others.length > 0) return expression;
  const parsed = parseExpression(part.value, part.range.file, part.range.start);
  if (parsed.diagnostics.length > 0 || !isReference(parsed.expression)) return expression;
  const detail = `Write ${part.value} without the quotes.`;
  diagnostics.push(warning('Quoted references are deprecated', detail, expression.range));
  return parsed.expression;
}
