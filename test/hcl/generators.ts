// Random configuration text: valid but awkward, and damaged.
import * as fc from 'fast-check';

const name = fc.constantFrom('a', 'id', 'long_name', 'größe', 'x-y', '_z', '名前');
const gap = fc.constantFrom('', ' ', ' ', '   ', '\t', ' /* c */ ');
const lineEnd = fc.constantFrom('\n', '\n', '\n\n', ' # note\n', '// note\n', '\n  # own line\n', '  \n');
const words = fc.constantFrom('', 'x', 'a b', ' é ', '$${k}', '%%{k}', '$ 5 %.', '\\n', '\\"', '\\u00e9', '# no', '}');

/** Joins parts, which are fixed text or arbitraries, with random gaps. */
function spaced(...parts: (string | fc.Arbitrary<string>)[]): fc.Arbitrary<string> {
  const pieces = parts.flatMap((part) => [typeof part === 'string' ? fc.constant(part) : part, gap]);
  return fc.tuple(...pieces.slice(0, -1)).map((texts) => texts.join(''));
}

function repeated(item: fc.Arbitrary<string>, separator: string): fc.Arbitrary<string> {
  return fc.array(item, { maxLength: 3 }).map((items) => items.join(separator));
}

export const { expression } = fc.letrec<{ expression: string }>((tie) => {
  const inner = tie('expression');
  const operator = fc.constantFrom('+', ' - ', '*', '%', '==', '<=', '&&', '||');
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: 'large' },
      fc.oneof(
        fc.constantFrom('1', '2.50', '1e3', 'true', 'null', 'var.a', 'a[0].b', 'a.*.id', 'a[*].b["k"]', '-1', '!a'),
        words.map((text) => `"${text}"`),
      ),
      fc.tuple(words, inner).map(([text, value]) => `"${text}\${${value}}."`),
      inner.map((value) => `"%{ if ${value} ~} a %{else}b%{~ endif }"`),
      spaced('(', inner, ')'),
      spaced('(\n', inner, '\n?', inner, ': ', inner, ')'),
      spaced(inner, operator, ' ', inner),
      spaced('[', repeated(inner, ','), ']'),
      spaced('[\n', repeated(spaced(inner, ',', lineEnd), ''), ']'),
      spaced('{', repeated(spaced(name, '=', inner), ','), '}'),
      spaced('{\n', repeated(spaced(name, '=', inner, lineEnd), ''), '}'),
      spaced(fc.constantFrom('f', 'provider::p::f'), '(', repeated(inner, ','), ')'),
      spaced('[', 'for v in ', inner, ': ', inner, ' if ', inner, ']'),
      spaced('{', 'for k', ',', 'v in ', inner, ': k', '=>', 'v', '...', '}'),
    ),
  };
});

const heredoc = fc.constantFrom('<<EOT\n  kept  ${ a }\n}\nEOT\n', '<<-END\n    a\n\n      # b\n    END\n');

function body(depth: number): fc.Arbitrary<string> {
  const value = fc.oneof({ arbitrary: spaced(expression, lineEnd), weight: 5 }, { arbitrary: heredoc, weight: 1 });
  const attributes = fc
    .uniqueArray(fc.tuple(name, spaced('', '=', value)), { maxLength: 4, selector: ([key]) => key })
    .map((pairs) => pairs.flat().join(''));
  if (depth === 0) return attributes;
  const header = fc.constantFrom('inner', 'rule "a"', 'pair one "two"');
  const block = fc.oneof(
    spaced('', header, '{', lineEnd, body(depth - 1), '}', lineEnd),
    spaced(header, '{', name, '=', expression, '}', lineEnd),
    spaced(header, '{', '}', lineEnd),
  );
  return fc.tuple(attributes, repeated(block, '')).map((parts) => parts.join(''));
}

export const validFile = fc
  .tuple(body(2), fc.boolean(), fc.constantFrom('', '', '\uFEFF'))
  .map(([text, crlf, mark]) => mark + (crlf ? text.replaceAll('\n', '\r\n') : text));

const debris = fc.constantFrom(
  '',
  '"',
  '{',
  '}',
  '(',
  ']',
  '${',
  '%{',
  '\n',
  '\r',
  '/*',
  '<<X\n',
  '\\',
  '.',
  ',',
  '😀',
  '~',
);

export const damagedFile = fc.tuple(validFile, fc.nat(), fc.nat(3), debris).map(([text, at, length, inserted]) => {
  const start = at % (text.length + 1);
  return text.slice(0, start) + inserted + text.slice(start + length);
});
