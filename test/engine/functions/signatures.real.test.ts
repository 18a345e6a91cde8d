// Calls every function with generated arguments: null, unknown, marked, of the wrong type, and awkward.
import { expect, test } from 'vitest';
import { builtInFunctions } from '../../../src-main/engine/functions/library.ts';
import type { Parameter } from '../../../src-main/engine/functions/spec.ts';
import { scratchProject, succeeds } from '../../support/project.ts';
import { expectAgreement, lines } from './evaluation.ts';
import { seededRandom } from './random.ts';

const CALLS_PER_FUNCTION = 40;
const library = builtInFunctions({ folder: '/', pure: false });

const STRINGS = [
  '""',
  '"a"',
  '"b"',
  '"a b"',
  '"12"',
  '"true"',
  '"é😀"',
  'var.string',
  '"a-${var.string}"',
  'tostring(null)',
  'sensitive("a")',
  'var.ephemeral',
];
const NUMBERS = ['0', '1', '2', '3', '-1', '1.5', '-2.5', '"2"', 'var.number', 'tonumber(null)', 'sensitive(1)'];
const SEQUENCES = lines`
  []
  ["a"]
  ["b", "a", "b"]
  [1, 2, 3]
  [1, "a"]
  [true, false]
  [true, var.bool]
  [null, "a", ""]
  ["a", var.string]
  ["a", var.any]
  [["a"], [], [1, [2]]]
  [var.list, ["a"]]
  [{ a = 1 }, { a = 2 }]
  [sensitive("a"), "b"]
  [sensitive(["a"]), "b"]
  sensitive(["a", "b"])
  tolist(["a", "b"])
  tolist([3, 1])
  tolist([])
  slice(tolist(["a"]), 0, 0)
  toset(["b", "a"])
  toset([2, 1])
  toset([var.string])
  toset(["a", var.string])
  (true ? null : tolist(["a"]))
  (var.bool ? tolist(["a"]) : tolist(["a", "b"]))
  var.list
  var.set
  var.tuple
  sensitive(var.list)`;
const MAPPINGS = lines`
  {}
  { a = 1 }
  { b = "x", a = null }
  { a = ["x", "y"], b = ["y"] }
  { a = var.string }
  { a = sensitive("x") }
  sensitive({ a = "x" })
  tomap({ a = "x", c = "y" })
  tomap({ a = 1 })
  tomap({})
  (true ? null : tomap({ a = "x" }))
  (true ? null : { a = "x" })
  var.map
  var.object
  sensitive(var.map)`;
const OTHERS = ['null', 'true', 'var.bool', 'var.any', 'sensitive(var.any)', 'sensitive(var.string)'];
const ANYTHING = [...STRINGS, ...NUMBERS, ...SEQUENCES, ...MAPPINGS, ...OTHERS];

function fitting({ name, type }: Parameter): readonly string[] {
  if (type.kind === 'string') return STRINGS;
  if (type.kind === 'number') return NUMBERS;
  if (type.kind === 'map' || /map|vars/i.test(name)) return MAPPINGS;
  return type.kind !== 'dynamic' || /list|se[qt]s|values/.test(name) ? SEQUENCES : ANYTHING;
}

test('the library has the functions that OpenTofu has', async () => {
  const { stdout } = await succeeds(scratchProject().tofu('metadata', 'functions', '-json'));
  const listed = Object.keys(JSON.parse(stdout).function_signatures).filter((name) => !name.startsWith('core::'));
  expect([...library.names(), 'try', 'can'].sort()).toEqual([...new Set([...listed, 'list', 'map'])].sort());
});

test('generated calls of every repeatable function', async () => {
  const { below, pick, times } = seededRandom();
  const repeatable = library.names().filter((name) => !/^(bcrypt|uuid|(plan)?timestamp)$/.test(name));
  const calls = repeatable.flatMap((name) => {
    const { parameters, variadic } = library.find(name)!;
    return times(CALLS_PER_FUNCTION, () => {
      const given = [...parameters, ...(variadic ? times(below(4), () => variadic) : [])];
      return `${name}(${given.map((parameter) => pick(below(6) === 0 ? ANYTHING : fitting(parameter))).join(', ')})`;
    });
  });
  // OpenTofu crashes on a marked map of variables, and refuses to flatten a map only once it is known.
  const knownToDiffer = /^templatestring\(.*, sensitive\(|^flatten\(\{/;
  await expectAgreement([...new Set(calls)].filter((call) => !knownToDiffer.test(call)));
});

test('what is known about unknown results', () =>
  expectAgreement(lines`
    startswith("ab-\${var.string}", "ab")
    startswith("ab-\${var.string}", "b")
    startswith("ab-\${var.string}", "ab-cd")
    startswith(format("web-%s", var.string), "web-")
    startswith(format("web%s", var.string), "web")
    startswith(jsonencode({ a = var.string }), "{")
    startswith(jsonencode([var.string]), "[")
    startswith(jsonencode(upper(var.string)), "\"")
    jsondecode("\"a-\${var.string}")
    jsondecode(" 1-\${var.string}")
    jsondecode("x-\${var.string}")
    length("abc-\${var.string}") > 3
    length("abc-\${var.string}") > 4
    length(var.list) >= 0
    length(var.string) >= 0
    length(toset(["a", var.string])) > 0
    length(toset(["a", var.string])) < 3
    length(setproduct(var.bool ? tolist([1]) : tolist([1, 2]), [1, 2])) < 5
    length(setproduct(var.bool ? tolist([1]) : tolist([1, 2]), [1, 2])) > 0
    length(setproduct(toset(["a", var.string]), [1, 2])) > 0
    length(sort(["a", var.string]))
    length(var.tuple)
    keys(var.object)
    ephemeralasnull({ a = var.ephemeral, b = [var.ephemeral, "x"], c = sensitive(var.ephemeral) })`));
