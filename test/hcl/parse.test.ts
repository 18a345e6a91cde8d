import { parse as hcl2json } from '@cdktf/hcl2json';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blocksOfJsonAttribute } from '../../shared/hcl/json-blocks.ts';
import { tokenize } from '../../shared/hcl/lexer.ts';
import { parseExpression, parseFile, parseTemplate } from '../../shared/hcl/parse.ts';
import { positionAt } from '../../shared/hcl/position.ts';
import { asTraversal, callsIn, literalText, traversalsIn } from '../../shared/hcl/traversals.ts';
import type { Body } from '../../shared/hcl/tree.ts';
import { damagedFile, validFile } from './generators.ts';

const expressionOf = (text: string) => parseFile('a.tf', `a = ${text}\n`).body.attributes[0]!.expression;

type Outline = Record<string, unknown>;

/** The names and labels of a body, nested as hcl2json nests them. */
function outline(body: Body): Outline {
  const result: Outline = Object.fromEntries(
    body.attributes.map(({ name }) => [name, expect.toBeOneOf([expect.anything(), null])]),
  );
  for (const block of body.blocks) {
    const keys = [block.type, ...block.labels.map(({ value }) => value)];
    const parent = keys.slice(0, -1).reduce((level, key) => (level[key] ??= {}) as Outline, result);
    ((parent[keys.at(-1)!] ??= []) as Outline[]).push(outline(block.body));
  }
  return result;
}

describe('against hcl2json', () => {
  test('valid files have the same structure', async () => {
    const property = fc.asyncProperty(validFile, async (text) => {
      const file = parseFile('a.tf', text);
      expect(file.diagnostics).toEqual([]);
      expect(await hcl2json('a.tf', text)).toEqual(outline(file.body));
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('damaged files get the same verdict', async () => {
    const property = fc.asyncProperty(damagedFile, async (text) => {
      const refused = await hcl2json('a.tf', text).then(
        () => false,
        (thrown) => String(thrown).includes('parse config'),
      );
      expect(parseFile('a.tf', text).diagnostics.length > 0).toBe(refused);
    });
    await fc.assert(property, { seed: 2, numRuns: 1000 });
  });
});

test('printing the tokens returns the input, whatever it is', async () => {
  const property = fc.property(fc.oneof(validFile, damagedFile, fc.string({ unit: 'binary' })), (text) => {
    const printed = tokenize(text).map(({ start, end }) => text.slice(start, end));
    expect(printed.join('')).toBe(text);
    expect(parseFile('a.tf', text).body.range.end).toBe(text.length);
  });
  await fc.assert(property, { seed: 3, numRuns: 1000 });
});

describe('a mistake costs only its block', () => {
  test.each([
    ['  x = "open\n}', 'Unterminated template string'],
    ['  x = "${open\n}', 'Unterminated template string'],
    ['  x = [1,\n}', 'Invalid expression'],
    ['  x = f(1\n}', 'Missing argument separator'],
    ['  x = {\n    y = 1\n}', 'Unclosed configuration block|Missing key/value separator'],
    ['  x = <<EOT\ntext\n}', 'Unterminated template string'],
    ['  /* open\n}', 'Unterminated comment'],
    ['  x =\n}', 'Invalid expression'],
    ['  x = 1', 'Unclosed configuration block'],
    ['  inner {\n    x = 1\n}', 'Unclosed configuration block'],
    ['  x = 1;\n}', 'Invalid character'],
    ['  x = 1\n  x = 2\n}', 'Attribute redefined'],
  ])('%j', (inside, summary) => {
    const good = (name: string) => `resource "t" "${name}" {\n  v = "${name}"\n  n {\n  }\n}\n`;
    const { body, diagnostics } = parseFile(
      'a.tf',
      `${good('a')}resource "t" "b" {\n${inside}\n\n${good('c')}${good('d')}`,
    );
    expect(diagnostics.map((diagnostic) => diagnostic.summary)).toEqual([expect.stringMatching(summary)]);
    const blocks = body.blocks.map(({ labels, broken }) => labels[1]!.value + (broken ? '!' : ''));
    expect(blocks).toEqual(['a', 'b!', 'c', 'd']);
    expect(literalText(body.blocks[2]!.body.attributes[0]!.expression)).toBe('c');
  });
});

describe('limits', () => {
  test.each([
    ['brackets', `a = ${'['.repeat(50_000)}`, 'Nesting too deep'],
    ['templates', `a = ${'"${'.repeat(50_000)}`, 'Nesting too deep'],
    ['signs', `a = ${'!'.repeat(50_000)}b`, 'Nesting too deep'],
    ['directives', `a = "${'%{if a}'.repeat(20_000)}"`, 'Nesting too deep'],
    ['blocks', 'a {\n'.repeat(5000), 'Nesting too deep'],
    ['operators', `a = 1${' + 1'.repeat(50_000)}`, 'Expression too long'],
    ['attributes', `a = b${'.c'.repeat(50_000)}`, 'Expression too long'],
    ['conditionals', `a = ${'b ? c : '.repeat(20_000)}d`, 'Expression too long'],
  ])('too many %s', (_, text, summary) => {
    expect(parseFile('a.tf', text).diagnostics.map((diagnostic) => diagnostic.summary)).toContain(summary);
  });

  test('what is within them can be walked', () => {
    expect(traversalsIn(expressionOf(`a${' + a'.repeat(999)}`))).toHaveLength(1000);
    expect(callsIn(expressionOf(`${'f('.repeat(250)}${')'.repeat(250)}`))).toHaveLength(250);
    expect(parseFile('a.tf.json', '['.repeat(50_000)).diagnostics[0]!.summary).toBe('Nesting too deep');
  });
});

test.each([
  ['"a\\n\\u00e9\\U0001F600 $${x} %%{y} $$${z}"', 'a\né😀 ${x} %{y} $${z}'],
  ['<<EOT\n a\\n\n  EOT x\nEOT', ' a\\n\n  EOT x\n'],
  ['<<-EOT\n    a\n\n      b\n  EOT', 'a\n\n  b\n'],
  ['<<-EOT\r\n  a\r\n   b\r\n  EOT\r', 'a\r\n b\r\n'],
])('the text of %j', (source, text) => {
  expect(literalText(expressionOf(source))).toBe(text);
});

test('strip markers trim the text beside them, and leave it as a part', () => {
  const { expression } = parseTemplate(' ${~ a ~} b', 'a.tpl');
  expect(expression).toMatchObject({ parts: [{ value: '' }, { kind: 'interpolation' }, { value: 'b' }] });
});

test('operators bind by precedence, from the left', () => {
  expect(expressionOf('1 - 2 - 3 * -a.b')).toMatchObject({
    left: { operator: '-' },
    right: { operator: '*', right: { kind: 'unary', operand: { kind: 'attribute' } } },
  });
});

test('traversals leave out bound names and stop at a computed index', () => {
  const text = '[for k, v in a.b[0]["x"] : "${v.c}%{ for w in d[k].e }${w}${f.*.g}%{ endfor }" if { h = i }]';
  const found = traversalsIn(parseExpression(text, 'a.tf').expression);
  expect(found.map(({ range }) => text.slice(range.start, range.end))).toEqual(['a.b[0]["x"]', 'd', 'f', 'i']);
});

test('JSON properties become blocks by their number of labels', () => {
  const text = '{"//": 1, "resource": [{"t": {"a": {"//": 2, "depends_on": "t.b[0]"}, "b": [{}, {}]}}]}';
  const { attributes } = parseFile('a.tf.json', text).body;
  const { blocks, diagnostics } = blocksOfJsonAttribute(attributes[0]!, 2);
  expect(diagnostics).toEqual([]);
  expect(blocks.map(({ labels }) => labels.map(({ value }) => value).join('.'))).toEqual(['t.a', 't.b', 't.b']);
  expect(asTraversal(blocks[0]!.body.attributes[0]!.expression)).toMatchObject({
    root: 't',
    steps: [{ name: 'b' }, { key: 0 }],
  });
});

test.each(['', '{"a": 1,}', '{"a": 01}', '{"a": "\\x"}', '{"a": "b', '{} {}', '3', '{a: 1}'])(
  '%j is refused as JSON',
  (text) => {
    expect(parseFile('a.tf.json', text).diagnostics).toHaveLength(1);
  },
);

test('positions count graphemes and bytes', () => {
  const text = '\uFEFFa\r\ne\u0301😀x';
  expect(positionAt(text, 1)).toEqual({ line: 1, column: 1, byte: 3 });
  expect(positionAt(text, text.length - 1)).toEqual({ line: 2, column: 3, byte: 13 });
});
