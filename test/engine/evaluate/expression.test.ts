import { describe, expect, test } from 'vitest';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import { parseExpression, parseFile } from '../../../shared/hcl/parse.ts';
import { evaluate, withVariables } from '../../../src-main/engine/evaluate/expression.ts';
import { parseTypeConstraint } from '../../../src-main/engine/evaluate/type-constraint.ts';
import { plainJson } from '../../../src-main/engine/values/json.ts';
import { printValue } from '../../../src-main/engine/values/print.ts';
import { numberValue, stringValue, tupleValue, type Value } from '../../../src-main/engine/values/value.ts';
import { FIXED_CASES } from '../../differential/expressions/fixed-cases.ts';
import { declaredValue, evaluateText, scopeIn } from '../../differential/expressions/ours.ts';

const scope = scopeIn(process.cwd());
const problems = (text: string, within = scope) => evaluateText(text, within).diagnostics;

test.each(FIXED_CASES)('%s is %s', (text, expected) => {
  const { value, diagnostics } = evaluateText(text, scope);
  expect(diagnostics.length > 0 ? 'error' : printValue(value).replace(/\s*\n\s*/g, ' ')).toBe(expected);
});

describe('diagnostics', () => {
  test('point at the failing step, suggest a name and show the values involved', () => {
    const text = '[for item in [{ name = 1 }] : item.nmae]';
    const [{ summary, detail, range, values }] = problems(text) as [Diagnostic];
    expect([summary, detail]).toEqual([
      'Unsupported attribute',
      'This object has no attribute named "nmae". Did you mean "name"?',
    ]);
    expect(text.slice(range!.start, range!.end)).toBe('.nmae');
    expect(values).toEqual([{ name: 'item', statement: 'is object with 1 attribute' }]);
  });

  test('come all at once, and only once for a loop', () => {
    expect(problems('[[for n in range(500) : null.x], 1 + "a", !2]').map(({ summary }) => summary)).toEqual([
      'Attempt to get attribute from null value',
      'Invalid operand',
      'Invalid operand',
    ]);
  });

  test.each([
    'var.secret + 1',
    'tonumber(var.secret)',
    'parseint(var.secret, 10)',
    'jsondecode(var.secret)',
    'file(var.secret)',
    'cidrhost(var.secret, 1)',
    'lookup({}, var.secret)',
    'format("%d", var.secret)',
    'formatlist("%d", [var.secret])',
    'sum([var.secret])',
    'regex("(${var.secret}", "")',
    'templatestring("$${tonumber(a)}", { a = var.secret })',
    'templatestring("$${{}[a]}", { a = var.secret })',
    '{ a = 1 }[var.secret]',
    '{ (var.secret) = 1 }.hunter',
    '{ for n in [1, 2] : var.secret => n }',
    '[for s in sensitive([var.secret]) : { a = 1 }[nonsensitive(s)]]',
    '[for s in toset([var.secret]) : tonumber(s)]',
    '[for s in toset([var.secret]) : [for t in [s] : t + 1]]',
    '"%{ for s in toset([var.secret]) }${s.x}%{ endfor }"',
    'try(tonumber(var.secret), var.secret.x)',
  ])('never reveal a secret: %s', (text) => {
    const diagnostics = problems(text);
    expect(diagnostics).not.toEqual([]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });
});

describe('without a scope', () => {
  test('only constants are allowed, in loops too', () => {
    expect(plainJson(evaluateText('[for n in [1] : n + 1]', undefined).value)).toBe('[2]');
    expect(evaluateText('[a, try(1)]', undefined).diagnostics.map(({ summary }) => summary)).toEqual([
      'Variables not allowed',
      'Function calls not allowed',
    ]);
  });

  test('a JSON string is text, and otherwise a template', () => {
    const { expression } = parseFile('a.json', '{"a": {"${1}": "${1 + 1}"}}').body.attributes[0]!;
    expect([undefined, scope].map((within) => plainJson(evaluate(expression, within, [])))).toEqual([
      '{"${1}":"${1 + 1}"}',
      '{"1":2}',
    ]);
  });
});

describe('limits', () => {
  /** As a chain of locals would, each of which uses the one before. */
  function repeat(text: string, start: Value, times: number): string | undefined {
    let previous = start;
    for (let count = 0; count < times; count++) {
      const { value, diagnostics } = evaluateText(text, withVariables(scope, new Map([['previous', previous]])));
      if (diagnostics.length > 0) return diagnostics[0]!.detail;
      previous = value;
    }
    return undefined;
  }

  test.each([
    ['[previous]', numberValue(1), /nested more than 500 levels/],
    ['try([previous, previous], 1)', numberValue(1), /more than 20,000,000 values/],
    ['previous * previous', numberValue(10), /beyond the limit/],
    ['"${previous}${previous}"', stringValue('x'.repeat(30_000_000)), /more than 100,000,000 characters/],
  ])('%s cannot grow without end', (text, start, expected) => expect(repeat(text, start, 1000)).toMatch(expected));

  test('a long chain of operators is evaluated or refused, and never overflows the stack', () => {
    expect(plainJson(evaluateText(Array(990).fill('1').join(' + '), scope).value)).toBe('990');
    const { expression, diagnostics } = parseExpression(Array(5000).fill('1').join(' + '), 'long');
    const found = [...diagnostics];
    evaluate(expression, scope, found);
    expect(found[0]?.detail).toMatch(/at most 1000/);
  });

  test('large collections are well within them', () => {
    const many = tupleValue(Array.from({ length: 100_000 }, (_, index) => numberValue(index)));
    const text = 'length(toset([for index, n in many : "n${many[index]}" if n % 2 == 0]))';
    expect(plainJson(evaluateText(text, withVariables(scope, new Map([['many', many]]))).value)).toBe('50000');
  });
});

describe('type constraints', () => {
  test('fill in defaults at every depth, for missing and null attributes', () => {
    const type =
      'map(object({ port = optional(number, 80), tls = optional(object({ on = optional(bool, true) }), {}), note = optional(string) }))';
    expect(
      plainJson(declaredValue(type, '{ a = { port = null, extra = 1 }, b = { port = "8", tls = { on = false } } }')!),
    ).toBe('{"a":{"note":null,"port":80,"tls":{"on":true}},"b":{"note":null,"port":8,"tls":{"on":false}}}');
  });

  test.each([
    ['strng', '"strng" is not a type. Did you mean "string"?'],
    ['list(string, number)', '"list" takes one argument, as in list(string).'],
    ['list(optional(string))', '"optional" can only wrap the type of an attribute of an object.'],
    ['object({ a = string, a = bool })', '"a" is declared twice.'],
    ['object({ "a" = string })', 'An attribute needs a bare name here.'],
    [
      'object({ a = optional(number, []) })',
      'The default does not fit the type of the attribute: number is required, but this is tuple.',
    ],
  ])('%s is refused', (text, expected) => {
    const diagnostics: Diagnostic[] = [];
    parseTypeConstraint(parseExpression(text, 'type').expression, diagnostics);
    expect(diagnostics.map(({ detail }) => detail)).toEqual([expected]);
  });
});
