import type { Type } from '../../engine/values/type.ts';

export function printType(type: Type, margin = ''): string {
  const inner = `${margin}    `;
  const enclosed = (open: string, lines: readonly string[], close: string): string =>
    lines.length === 0
      ? open + close
      : `${open}\n${lines.map((line) => `${inner}${line},\n`).join('')}${margin}${close}`;
  if (type.kind === 'tuple')
    return enclosed(
      'tuple([',
      type.elements.map((element) => printType(element, inner)),
      '])',
    );
  if ('element' in type) {
    const { kind, element } = type;
    const breaks = element.kind === 'object' || element.kind === 'tuple';
    return breaks ? enclosed(`${kind}(`, [printType(element, inner)], ')') : `${kind}(${printType(element, margin)})`;
  }
  if (type.kind !== 'object') return type.kind;
  const names = [...type.attributes].sort(([left], [right]) => (left < right ? -1 : 1));
  return enclosed(
    'object({',
    names.map(([name, attribute]) => `${name}: ${printType(attribute, inner)}`),
    '})',
  );
}
