// Values as `console` and `output` show them. Scripts read this text, so it is OpenTofu's to the letter.
import { EPHEMERAL, SENSITIVE } from './marks.ts';
import { printNumber } from './number.ts';
import { quoteText } from './text.ts';
import { isPrimitive } from './type-relations.ts';
import type { Type } from './type.ts';
import type { Value } from './value.ts';

const INDENT = '  ';

function typeName(type: Type): string {
  return 'element' in type ? `${type.kind} of ${typeName(type.element)}` : type.kind;
}

function printNull(type: Type): string {
  if (type.kind === 'dynamic') return 'null';
  if (isPrimitive(type)) return `to${type.kind}(null)`;
  return 'element' in type ? `to${type.kind}(null) /* of ${typeName(type.element)} */` : `null /* ${type.kind} */`;
}

function printString(text: string, margin: string): string {
  if (!text.includes('\n')) return quoteText(text);
  const lines = text.split('\n');
  const taken = new Set(lines.map((line) => line.trim()));
  let delimiter = 'EOT';
  while (taken.has(delimiter)) delimiter += '_';
  return [`${margin === '' ? '<<' : '<<-'}${delimiter}`, ...lines, delimiter].join(`\n${margin}`);
}

function enclose(open: string, lines: readonly string[], close: string, margin: string): string {
  if (lines.length === 0) return open + close;
  return `${open}${lines.map((line) => `\n${margin}${INDENT}${line}`).join('')}\n${margin}${close}`;
}

export function printValue(value: Value, margin = ''): string {
  if (value.kind === 'unknown') return '(known after apply)';
  if (value.marks & SENSITIVE) return '(sensitive value)';
  if (value.marks & EPHEMERAL) return '(ephemeral value)';
  const inner = margin + INDENT;
  switch (value.kind) {
    case 'null':
      return printNull(value.type);
    case 'string':
      return printString(value.value, margin);
    case 'number':
      return printNumber(value.value);
    case 'bool':
      return String(value.value);
    case 'map':
    case 'object': {
      const lines = Array.from(
        value.entries,
        ([key, entry]) => `${printString(key, inner)} = ${printValue(entry, inner)}`,
      );
      return value.kind === 'map' ? enclose('tomap({', lines, '})', margin) : enclose('{', lines, '}', margin);
    }
    default: {
      const lines = value.elements.map((element) => `${printValue(element, inner)},`);
      return value.kind === 'tuple'
        ? enclose('[', lines, ']', margin)
        : enclose(`to${value.kind}([`, lines, '])', margin);
    }
  }
}
