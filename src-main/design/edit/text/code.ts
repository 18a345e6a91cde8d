// New code, before it is fitted into a file. Its line ends are `\n`.
import { quote } from '../../../../shared/address/instance.ts';
import { INDENT, fitCode } from '../../../../shared/hcl/lines.ts';
import { parseExpression, parseFile } from '../../../../shared/hcl/parse.ts';
import { respace } from '../../../../shared/hcl/respace.ts';
import { isName } from '../../../../shared/hcl/tokens.ts';
import type { SourceFile } from '../../../../shared/hcl/tree.ts';
import type { Span } from '../../../../shared/hcl/lines.ts';
import { refuse } from '../refuse.ts';

export function sourceOf({ text }: SourceFile, { start, end }: Span): string {
  return text.slice(start, end);
}

export function checkName(name: string): string {
  const rule =
    'A name starts with a letter or an underscore, and goes on with letters, digits, underscores and dashes.';
  return isName(name) ? name : refuse('Invalid name', `${quote(name)} cannot be a name. ${rule}`);
}

/** `written` in `fmt` style, fit to stand after `name =`. Refuses anything but one expression. */
export function expressionCode(written: string): string {
  const text = written.trim().replaceAll('\r\n', '\n');
  const [fault] = parseExpression(`${text}\n`, '').diagnostics;
  if (fault) refuse(fault.summary, `${fault.detail} The expression was: ${text}`);
  const needsParentheses = parseFile('', `value = ${text}\n`).diagnostics.length > 0;
  const tidy = respace(`value = ${needsParentheses ? `(\n${text}\n)` : text}\n`);
  return tidy.slice('value = '.length, -1);
}

/** Each of `items` is an argument, a nested block, or empty for a blank line. */
export function blockCode(type: string, labels: readonly string[], items: readonly string[]): string {
  const header = [type, ...labels.map(quote)].join(' ');
  if (items.length === 0) return `${header} {}`;
  return respace(`${header} {\n${INDENT}${fitCode(items.join('\n'), INDENT, '\n')}\n}`);
}
