import { test } from 'vitest';
import { expectAgreement } from './evaluation.ts';
import { literal, seededRandom } from './random.ts';

const { below, pick, times, joined } = seededRandom();

test('yamlencode', () => {
  const usual = ['a', 'word ', 'a longer run of words ', ' ', '\n', '\n', 'é'];
  const text = () =>
    literal(joined(pick([2, 5, 25]), below(3) ? usual : [...usual, ...'\t\r"\\😀\u0085\u00a0\u2028\ufeff\u0001#:']));
  const value = (depth: number): string => {
    const kind = below(depth > 3 ? 2 : 4);
    if (kind === 0) return text();
    if (kind === 1) return below(2) ? text() : pick(['1', '-0.5', 'true', 'null', '1 / 0']);
    if (kind === 2) return `[${times(below(3), () => value(depth + 1)).join(', ')}]`;
    return `{ ${times(below(3), () => `${text()} = ${value(depth + 1)}`).join(', ')} }`;
  };
  return expectAgreement(times(600, () => `jsonencode(yamlencode(${value(0)}))`));
});

test('the meaning of YAML scalars', () => {
  const scalars =
    'y No on NULL ~ tRUE 1 -1 +1 007 1. .5 -.5 1e3 1E+3 1_000 0x1f -0x1f 0X1F 0o17 0b11 1:30 .inf -.INF .nan inf Inf . + 1p3 x << aGk= 2001-2-3 2001-02-30 2001-02-03T4:05:06.7+01:00 2001-02-03t04:05:06Z 2001-02-03T04:05:06 0xffffffffffffffffff'.split(
      ' ',
    );
  const tags = ['', '', '!!str', '!!int', '!!float', '!!bool', '!!null', '!!timestamp', '!!binary', '!', '!own'];
  const documents = [...scalars, '2001-02-03 04:05:06', ''].flatMap((scalar) => [
    ...[...new Set(tags)].map((tag) => `a: ${tag} ${scalar}`),
    `a: ${pick(tags)} '${scalar}'`,
    `a: |-\n  ${scalar}`,
    `${scalar}: 1`,
  ]);
  return expectAgreement(documents.map((document) => `yamldecode(${literal(document)})`));
});

test('the structure of YAML documents', () => {
  const documents = [
    '# only a comment\n',
    '\n',
    '---',
    '--- a',
    '\ufeffa: 1',
    '%YAML 1.1\n---\na: yes',
    'a: 1\n...\n',
    'a: 1\n---\n',
    '---\n---\n',
    'a: [\n  1,\n  2,\n]',
    'a: {\n  b: 1\n}',
    'a:\n  b: [\n    1\n  ]',
    'a: [\n1,\n2\n]',
    'a:\n  b: [\n  1\n]',
    'a: "x\ny"',
    "a:\n  b: 'x\n  y'",
    'a: {\nb: 1\n}',
    '[a: 1, b]',
    '{a, b: }',
    '{"a":1}',
    '{a:1}',
    '[http://x, a:b]',
    '? a\n: b',
    '? [a]\n: b',
    '[a]: b',
    'a: b: c',
    'a: - b',
    '- a\nb: 1',
    'a: "x"#c',
    'a: [1]#c',
    'a:\t1',
    'a: 1\t# c',
    'a: @x',
    'a: `x`',
    'a: %x',
    'a: x\n  b: 1',
    'a: 1\n b: 2',
    'a: 1\rb: 2',
    'a: "\\x41\\u00e9\\N\\_\\e"',
    'a: "\\q"',
    'a: "x\\\n  y"',
    'a: >+\n x\n\n',
    'a: |2\n    x\n',
    'a: |\n x',
    'a: >\n x\n  y\n z',
    'a: |\r\n x\r\n y\r\n',
    'a: |\n\nb: 1',
    'a: &x 1\nb: &x 2\nc: *x',
    'a: &x k\n*x : 1',
    '&k a: 1\nb: *k',
    'a: &x\nb: *x',
    'a: &x {b: 1}\nc: {b: 2, <<: *x}',
    'a: &x {b: 1}\nc: {<<: [*x]}',
    'a: {<<: {b: 1}, <<: {c: 2}}',
    '"<<": {b: 1}',
    '<<: 1',
    '!!map {a: 1}',
    '!!seq [a]',
    '!!set {a}',
    '!!omap [a: 1]',
    '!x {a: 1}',
    '__proto__: 1',
    'a: \u0001',
    'a: 😀',
    '- \n-',
    'a:\n- 1\n- b: 2\n  c:\n',
    'a:\n  - b: {"c": "x\ny",\n"d": [1,\n2]}\n    e: |\n      [\n  - "f\n  g"\nh: [\n]',
    'a: [\n1',
    'a: "x\nb: 1',
    'a: |\n x\n ',
    'a: |+\n x',
    'a: |\n x\n# c',
    '{\n\t"a": [\n\t\t1\n\t]\n}',
  ];
  return expectAgreement(documents.map((document) => `yamldecode(${literal(document)})`));
});

test('jsondecode and csvdecode', () => {
  const json = [
    '{',
    '}',
    '[',
    ']',
    ',',
    '"a":',
    '"a"',
    '1',
    '-0',
    '1e400',
    '.5',
    'null',
    'true',
    ' ',
    '\n',
    '\ufeff',
    '"\\ud800"',
    '"\t"',
  ];
  const duplicates = ['{"a":1,"a":2}', '{"a":{"b":1},"a":{"b":2}}', '{"a":"\\"}"}}'];
  const csv = ['a', 'b', 'c', ',', ',', '\n', '\n', '\r\n', '\r', '"', '""', '"x,\ny"', ' '];
  return expectAgreement([
    ...[...times(300, () => joined(4, json)), ...duplicates].map((text) => `jsondecode(${literal(text)})`),
    ...times(600, () => `csvdecode(${literal(joined(7, csv))})`),
  ]);
});
