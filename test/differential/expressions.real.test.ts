// GROUNDPLAN_FUZZ_MINUTES=60 keeps going with one seed after another, from GROUNDPLAN_FUZZ_SEED on.
import { expect, test } from 'vitest';
import { builtInFunctions } from '../../src-main/engine/functions/library.ts';
import { combined, compareDeclarations, expressionComparer, type Comparison } from './expressions/compare.ts';
import { FIXED_CASES } from './expressions/fixed-cases.ts';
import { generateDeclaration, generateExpression } from './expressions/generate.ts';
import { seededRandom } from './expressions/random.ts';
import { SIGNATURES, UNREPEATABLE } from './expressions/vocabulary.ts';

const FIRST_SEED = Number(process.env.GROUNDPLAN_FUZZ_SEED ?? 1);
const MINUTES = Number(process.env.GROUNDPLAN_FUZZ_MINUTES ?? 0);
const EXPRESSIONS = 1500;
const DECLARATIONS = 300;

test('the generator knows every function', () => {
  const generated = new Set([...SIGNATURES.map(({ name }) => name), ...UNREPEATABLE]);
  const names = builtInFunctions({ folder: '.', pure: true }).names();
  expect(names.filter((name) => !generated.has(name))).toEqual([]);
});

test('the fixed cases agree with OpenTofu', async () => {
  const { differences, excused } = await expressionComparer()(FIXED_CASES.map(([expression]) => expression));
  expect({ differences, excused }).toEqual({ differences: [], excused: 0 });
});

test('generated expressions and variable types agree with OpenTofu', { timeout: (MINUTES + 15) * 60_000 }, async () => {
  const compareExpressions = expressionComparer();
  const end = Date.now() + MINUTES * 60_000;
  const rounds: Comparison[] = [];
  do {
    const seed = FIRST_SEED + rounds.length;
    const random = seededRandom(seed);
    const round = combined([
      await compareExpressions(Array.from({ length: EXPRESSIONS }, () => generateExpression(random))),
      await compareDeclarations(Array.from({ length: DECLARATIONS }, () => generateDeclaration(random))),
    ]);
    rounds.push(round);
    if (MINUTES > 0) console.log(JSON.stringify({ seed, cases: EXPRESSIONS + DECLARATIONS, ...round }));
  } while (Date.now() < end);

  const { differences, values } = combined(rounds);
  expect(differences).toEqual([]);
  // Agreeing on errors alone would prove little.
  expect(values).toBeGreaterThan((rounds.length * (EXPRESSIONS + DECLARATIONS)) / 2);
});
