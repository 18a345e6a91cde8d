// `log` and `pow` work on doubles, and their last bit shows in plans. JavaScript rounds differently, so these take
// the same steps as OpenTofu does on x86-64.
import { add, fromFloat, multiply, toFloat } from '../values/number.ts';

/** ln 2 in two parts, so that a whole multiple of the first is exact. */
const LN2_FOR_LOG = [0.6931471803691238, 1.9082149292705877e-10] as const;
const LN2_FOR_EXP = [0.693147180559663, 2.8235290563031577e-13] as const;
/** The minimax coefficients of Sun's fdlibm, highest power first. */
const LOG_ODD_TERMS = [0.14798198605116586, 0.1818357216161805, 0.2857142874366239, 0.6666666666666735];
const LOG_EVEN_TERMS = [0.15313837699209373, 0.22222198432149784, 0.3999999999940942];
const EXP_TERMS = [40320, 5040, 720, 120, 24, 6, 2, 1].map((factorial) => 1 / factorial);

/** `fraction × 2^exponent`, with the fraction's size in [0.5, 1). It neither overflows nor underflows. */
interface Scaled {
  readonly fraction: number;
  readonly exponent: number;
}

/** In two steps, as the power alone may be out of range. */
function timesPowerOfTwo(value: number, exponent: number): number {
  const half = Math.trunc(exponent / 2);
  return value * 2 ** half * 2 ** (exponent - half);
}

function scaled(value: number, extraExponent = 0): Scaled {
  let exponent = Math.floor(Math.log2(Math.abs(value))) + 1;
  if (Math.abs(timesPowerOfTwo(value, -exponent)) < 0.5) exponent--;
  return { fraction: timesPowerOfTwo(value, -exponent), exponent: exponent + extraExponent };
}

function times(left: Scaled, right: Scaled): Scaled {
  return scaled(left.fraction * right.fraction, left.exponent + right.exponent);
}

/** `left × right + addend`, rounded once. */
function fused(left: number, right: number, addend: number): number {
  return toFloat(add(multiply(fromFloat(left), fromFloat(right)), fromFloat(addend), 53));
}

export function naturalLog(value: number): number {
  if (value <= 0 || value === Infinity) return Math.log(value);
  const { fraction, exponent } = scaled(value);
  const [nearOne, twos] = fraction < Math.SQRT1_2 ? [fraction * 2, exponent - 1] : [fraction, exponent];
  const excess = nearOne - 1;
  const ratio = excess / (2 + excess);
  const square = ratio * ratio;
  const fourth = square * square;
  const series = (terms: readonly number[]): number => terms.reduce((sum, term) => term + fourth * sum);
  const remainder = square * series(LOG_ODD_TERMS) + fourth * series(LOG_EVEN_TERMS);
  const halfSquare = 0.5 * excess * excess;
  const [high, low] = LN2_FOR_LOG;
  return twos * high - (halfSquare - (ratio * (halfSquare + remainder) + twos * low) - excess);
}

function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** Sums the series for a sixteenth of the reduced argument, and squares the result four times. */
function exponential(value: number): number {
  const twos = roundToEven(value * Math.LOG2E);
  const sixteenth = LN2_FOR_EXP.reduce((rest, part) => fused(-twos, part, rest), value) / 16;
  let excess = sixteenth * EXP_TERMS.reduce((sum, term) => fused(sum, sixteenth, term));
  for (let squarings = 0; squarings < 3; squarings++) excess *= excess + 2;
  return timesPowerOfTwo(fused(excess, excess + 2, 1), twos);
}

export function power(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && !Number.isFinite(exponent))) return 1;
  const estimate = base ** exponent;
  if (base === 0 || !Number.isFinite(base) || !Number.isFinite(estimate) || estimate === 0) return estimate;
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);

  const size = Math.abs(exponent);
  const whole = size % 1 > 0.5 ? Math.ceil(size) : Math.floor(size);
  let result = scaled(size === whole ? 1 : exponential((size - whole) * naturalLog(base)));
  for (let bits = whole, factor = scaled(base); bits > 0; bits = Math.floor(bits / 2), factor = times(factor, factor)) {
    if (bits % 2 === 1) result = times(result, factor);
  }
  return exponent < 0
    ? timesPowerOfTwo(1 / result.fraction, -result.exponent)
    : timesPowerOfTwo(result.fraction, result.exponent);
}
