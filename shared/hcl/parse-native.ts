import type { Diagnostic } from '../diagnostic.ts';
import { tokenize, tokenizeTemplate } from './lexer.ts';
import { parseFileBody } from './parse-body.ts';
import { checkDepth, readExpression } from './parse-expression.ts';
import { parseTemplateParts } from './parse-template.ts';
import { diagnosticOfFault, TokenCursor } from './token-cursor.ts';
import type { Expression, SourceFile } from './tree.ts';

export interface ParsedExpression {
  readonly expression: Expression;
  readonly diagnostics: readonly Diagnostic[];
}

export function parseNativeFile(name: string, text: string): SourceFile {
  return { name, syntax: 'native', text, ...parseFileBody(new TokenCursor(text, tokenize(text), name, 0)) };
}

function parseWhole(cursor: TokenCursor, read: () => Expression): ParsedExpression {
  try {
    const expression = checkDepth(read());
    cursor.skipNewlines();
    cursor.expect('end', 'Extra characters after expression', 'The expression is complete, but more text follows it.');
    return { expression, diagnostics: [] };
  } catch (thrown) {
    const diagnostic = diagnosticOfFault(thrown);
    const range = cursor.range(0, cursor.text.length);
    return { expression: { kind: 'invalid', diagnostic, range }, diagnostics: [diagnostic] };
  }
}

/** `offset` is where `text` lies in `file`. Line breaks are allowed anywhere, as inside parentheses. */
export function parseExpression(text: string, file: string, offset = 0): ParsedExpression {
  const cursor = new TokenCursor(text, tokenize(text), file, offset);
  return parseWhole(cursor, () => cursor.nested('ignored', () => readExpression(cursor)));
}

export function parseTemplate(text: string, file: string, offset = 0): ParsedExpression {
  const cursor = new TokenCursor(text, tokenizeTemplate(text), file, offset);
  return parseWhole(cursor, () => {
    const parts = parseTemplateParts(cursor, readExpression);
    return { kind: 'template', style: 'bare', parts, range: cursor.range(0, text.length) };
  });
}
