import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as numbers from '../../../src-main/engine/values/number.ts';

const {
  add,
  compare,
  divide,
  fromBigInt,
  fromFloat,
  fromNumber,
  modulo,
  multiply,
  printNumber,
  sameNumber,
  subtract,
  toBigInt,
  toFloat,
} = numbers;
const parse = (text: string) => numbers.parseNumber(text)!;
const SEEDED = { seed: 3, numRuns: 500 };
const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
const wholes = fc.bigInt({ min: -(2n ** 200n), max: 2n ** 200n });

test.each([
  ['1.10', '1.1'],
  ['1e21', '1000000000000000000000'],
  ['-.5E-3', '-0.0005'],
  ['5.', '5'],
  ['+007', '7'],
  ['-0', '-0'],
  ['1p4', '16'],
  ['-inf', '-Inf'],
  ['9007199254740993', '9007199254740993'],
])('%s prints as %s', (text, expected) => expect(printNumber(parse(text))).toBe(expected));

test.each(['', '.', ' 1', '1_000', '0x10', '1e', 'NaN', 'Infinity', '1e999999999'])('%j is not a number', (text) => {
  expect(numbers.parseNumber(text)).toBeUndefined();
});

test('precision decides the digits of a quotient', () => {
  expect(printNumber(divide(parse('1'), parse('3')))).toBe(`0.${'3'.repeat(154)}5`);
  expect(printNumber(divide(fromNumber(1), fromNumber(3)))).toBe('0.33333333333333333334');
  expect(printNumber(multiply(divide(parse('1'), parse('3')), parse('3')))).toBe('1');
});

test("a provider's double equals the number that was written", () => {
  expect(sameNumber(fromFloat(0.1), parse('0.1'))).toBe(true);
  expect(compare(fromFloat(0.1), parse('0.1'))).toBe(1);
});

test('operations without a result throw', () => {
  const [zero, infinity] = [parse('0'), parse('Inf')];
  for (const work of [
    () => divide(zero, zero),
    () => subtract(infinity, infinity),
    () => multiply(zero, infinity),
    () => multiply(parse('1e70000'), parse('1e70000')),
  ]) {
    expect(work).toThrow(numbers.NumberError);
  }
});

test('whole numbers calculate as BigInt does', async () => {
  await fc.assert(
    fc.property(wholes, wholes, (left, right) => {
      const [first, second] = [fromBigInt(left, 512), fromBigInt(right, 512)];
      expect([add, subtract, multiply].map((operate) => toBigInt(operate(first, second)))).toEqual([
        left + right,
        left - right,
        left * right,
      ]);
      expect(toBigInt(modulo(first, second))).toBe(right === 0n ? left : left % right);
      expect(printNumber(first)).toBe(String(left));
    }),
    SEEDED,
  );
});

test('at 53 bits, sums and quotients round as doubles do', async () => {
  const ordinary = fc.double({ min: 1e-100, max: 1e100, noNaN: true });
  await fc.assert(
    fc.property(ordinary, ordinary, (left, right) => {
      expect(toFloat(subtract(fromFloat(left), fromFloat(right)))).toBe(left - right);
      expect(toFloat(divide(fromFloat(left), fromFloat(right)))).toBe(left / right);
    }),
    SEEDED,
  );
});

test('doubles and written decimals survive a round trip', async () => {
  await fc.assert(
    fc.property(doubles, (double) => {
      expect(toFloat(fromFloat(double))).toBe(double);
      expect(Number(printNumber(parse(String(double))))).toBe(double + 0);
      expect(toFloat(parse(String(double)))).toBe(double + 0);
    }),
    SEEDED,
  );
});
