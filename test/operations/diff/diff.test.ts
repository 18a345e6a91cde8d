import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { evaluate, withVariables } from '../../../src-main/engine/evaluate/expression.ts';
import { attributeSchema, blockSchema } from '../../../src-main/engine/provider/schema.ts';
import { transformValue } from '../../../src-main/engine/values/inspect.ts';
import { impliedFromJson } from '../../../src-main/engine/values/json.ts';
import { SENSITIVE, withMarks } from '../../../src-main/engine/values/marks.ts';
import { DYNAMIC, STRING } from '../../../src-main/engine/values/type.ts';
import { NULL, objectValue, setValue, stringValue, unknownValue } from '../../../src-main/engine/values/value.ts';
import { alignSequences } from '../../../src-main/operations/diff/align.ts';
import { blockEntries } from '../../../src-main/operations/diff/block-diff.ts';
import { EntryPrinter } from '../../../src-main/operations/diff/print-entries.ts';
import { diffValues } from '../../../src-main/operations/diff/value-diff.ts';

const NAMES = new Map([
  ['unknown', unknownValue(STRING)],
  ['secret', withMarks(stringValue('swordfish'), SENSITIVE)],
]);
const NO_SCOPE = { resolve: () => expect.unreachable(), findFunction: () => expect.unreachable() };
const hcl = (text) => evaluate(parseExpression(text, 'test').expression, withVariables(NO_SCOPE, NAMES), []);

const rule = blockSchema({ port: attributeSchema(DYNAMIC, {}), note: attributeSchema(DYNAMIC, {}) });
const nested = (nesting) => ({ nesting, block: rule, minItems: 0, maxItems: 0 });
const SCHEMA = blockSchema({}, { rule: nested('list'), member: nested('set'), limits: nested('single') });

function printed(before, after, forcing = []) {
  const [left, right] = [before, after].map((side) => (typeof side === 'string' ? hcl(side) : side));
  const entries = blockEntries(SCHEMA, { before: left, after: right, forcing });
  const whole = left.kind === 'null' ? 'create' : 'update';
  return `\n${new EntryPrinter((_style, text) => text).entries('object', entries, 0, whole).join('\n')}`;
}

const at = (...steps) =>
  steps.map((step) => (typeof step === 'number' ? { kind: 'index', index: step } : { kind: 'attribute', name: step }));

describe('the printed diff', () => {
  test('a creation leaves unset arguments out', () => {
    expect(printed(NULL, '{ id = unknown, gone = null, list = [1, null], none = [], password = secret }')).toBe(`
  + id       = (known after apply)
  + list     = [
      + 1,
      + null,
    ]
  + none     = []
  + password = (sensitive value)`);
  });

  test('an update folds what stays, keeps the id, and names what forces a replacement', () => {
    const before = '{ id = "i", a = 1, b = 2, zone = "x", old = "o", list = ["a"] }';
    const after = '{ id = "i", a = 1, b = 2, zone = "y", old = null, list = unknown }';
    expect(printed(before, after, [at('zone')])).toBe(`
    id   = "i"
  ~ list = [
      - "a",
    ] -> (known after apply)
  - old  = "o" -> null
  ~ zone = "x" -> "y" # forces replacement
    # (2 unchanged attributes hidden)`);
  });

  test('an insertion into a list does not shift the rest', () => {
    expect(printed('{ l = [1, 2, 3, 4, 5, 6] }', '{ l = [1, 2, 3, 9, 4, 5, 6] }')).toBe(`
  ~ l = [
        # (2 unchanged elements hidden)
        3,
      + 9,
        4,
        # (2 unchanged elements hidden)
    ]`);
  });

  test('blocks in a list are paired, and blocks in a set are matched by value', () => {
    const member = (port) => hcl(`{ port = ${port}, note = "n" }`);
    const side = (port) =>
      objectValue([
        ['rule', hcl(`[{ port = 1, note = "a" }, { port = ${port}, note = "b" }]`)],
        ['member', setValue(member(1).type, [member(1), member(port)])],
      ]);
    expect(printed(side(2), side(3), [at('rule', 1, 'port'), at('member')])).toBe(`
  - member { # forces replacement
      - note = "n"
      - port = 2
    }

  + member { # forces replacement
      + note = "n"
      + port = 3
    }

  ~ rule {
      ~ port = 2 -> 3 # forces replacement
        # (1 unchanged attribute hidden)
    }

    # (2 unchanged blocks hidden)`);
  });

  test('JSON text is compared as JSON, with exact numbers', () => {
    const policy = (text) => objectValue([['policy', stringValue(text)]]);
    const before = policy('{"Version":"1","Limit":9007199254740992,"Gone":null}');
    expect(printed(before, policy('{ "Limit": 9007199254740993, "Version": "1" }'))).toBe(`
  ~ policy = jsonencode({
      - Gone  = null
      ~ Limit = 9007199254740992 -> 9007199254740993
        # (1 unchanged attribute hidden)
    })`);
    expect(printed(policy('{"a":1,"b":2}'), policy('{ "b": 2, "a": 1 }'))).toContain('# only the layout changes');
  });

  test('long text is compared by line', () => {
    const script = (fifth) => objectValue([['script', stringValue(`1\n2\n3\n4\n${fifth}\n6\n`)]]);
    expect(printed(script('5'), script('five\x1b[2J'))).toBe(`
  ~ script = <<-EOT
        # (1 unchanged line hidden)
        2
        3
        4
      - 5
      + five\\u001b[2J
        6
    EOT`);
  });

  test('a value that is secret on one side is hidden on both', () => {
    expect(printed('{ a = "swordfish", b = secret, c = secret }', '{ a = secret, b = "swordfish", c = unknown }'))
      .toBe(`
  ~ a = (sensitive value) # becomes sensitive
  ~ b = (sensitive value) # no longer sensitive after this change
  ~ c = (sensitive value) -> (known after apply)`);
  });
});

describe('properties', () => {
  const data = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, 2, 'a', 'a\nb', '{"a":1}', 'SECRET', 'SECRET\nb', '{"SECRET":1}'),
      fc.array(tie('any'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('port', 'note', '__proto__'), tie('any')),
    ),
  })).any;
  const marked = (value) =>
    value.kind === 'string' && value.value.includes('SECRET') ? withMarks(value, SENSITIVE) : value;
  const value = data.map((item) => transformValue(impliedFromJson(JSON.stringify(item)), marked));
  const SEEDED = { seed: 7, numRuns: 500 };

  test('no secret gets into a diff', async () => {
    const holds = (before, after) => !JSON.stringify(diffValues({ before, after, forcing: [] })).includes('SECRET');
    await fc.assert(fc.property(value, value, holds), SEEDED);
  });

  test('a diff is a no-op exactly when the values are the same', async () => {
    const holds = (left, right) => {
      const [before, after] = [left, right].map((item) => impliedFromJson(JSON.stringify(item)));
      const same = JSON.stringify([...canonical(before)]) === JSON.stringify([...canonical(after)]);
      return (diffValues({ before, after, forcing: [] }).action === 'no-op') === same;
    };
    const canonical = function* (item) {
      yield [item.kind, item.value];
      for (const [key, part] of item.entries ?? item.elements?.entries() ?? []) yield [key, [...canonical(part)]];
    };
    await fc.assert(fc.property(data, data, holds), SEEDED);
  });

  test('an alignment uses every element once, in order', async () => {
    const letters = fc.array(fc.constantFrom('a', 'b', 'c'));
    const holds = (before, after, pairs) => {
      const pairings = alignSequences(before, after, pairs);
      expect(pairings.flatMap((pairing) => pairing.before ?? [])).toEqual([...before.keys()]);
      expect(pairings.flatMap((pairing) => pairing.after ?? [])).toEqual([...after.keys()]);
    };
    await fc.assert(fc.property(letters, letters, fc.boolean(), holds), SEEDED);
  });
});
