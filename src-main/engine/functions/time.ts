// Timestamps and durations, as text and as nanoseconds.
import { quoteText } from '../values/text.ts';
import { FunctionError } from './spec.ts';

export interface Time {
  /** What a clock in its time zone shows, in the date's UTC fields. Whole seconds. */
  readonly clock: Date;
  readonly nanoseconds: bigint;
  readonly offsetMinutes: number;
}

const SECOND = 1_000_000_000n;
const MAX_DURATION = 2n ** 63n - 1n;
const UNITS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['\u00b5s', 1000n],
  ['\u03bcs', 1000n],
  ['ms', 1_000_000n],
  ['s', SECOND],
  ['m', 60n * SECOND],
  ['h', 3600n * SECOND],
]);

const RFC_3339 = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;

/** The layout's groups are those of `RFC_3339`; any after the day may be missing. Undefined for an impossible time. */
export function matchTime(text: string, layout: RegExp): Time | undefined {
  const match = layout.exec(text);
  if (match === null) return undefined;
  const field = (group: number): number => Number(match[group] ?? 0);
  const clock = new Date(0);
  clock.setUTCFullYear(field(1), field(2) - 1, field(3));
  if (clock.getUTCMonth() !== field(2) - 1 || field(4) > 23 || field(5) > 59 || field(6) > 59) return undefined;
  clock.setUTCHours(field(4), field(5), field(6));
  return {
    clock,
    nanoseconds: BigInt((match[7] ?? '').slice(0, 9).padEnd(9, '0')),
    offsetMinutes: (match[8] === '-' ? -1 : 1) * (field(9) * 60 + field(10)),
  };
}

export function parseTime(text: string, argument: number, layout = RFC_3339): Time {
  const time = matchTime(text, layout);
  if (time !== undefined) return time;
  throw new FunctionError(`${quoteText(text)} is not an RFC 3339 timestamp, such as "2026-03-01T12:30:00Z"`, argument);
}

export function nanosecondsSinceEpoch({ clock, nanoseconds, offsetMinutes }: Time): bigint {
  return BigInt(clock.getTime() / 1000 - offsetMinutes * 60) * SECOND + nanoseconds;
}

export function addDuration(time: Time, duration: bigint): Time {
  const total = time.nanoseconds + duration;
  const nanoseconds = ((total % SECOND) + SECOND) % SECOND;
  const seconds = Number((total - nanoseconds) / SECOND);
  return { ...time, clock: new Date(time.clock.getTime() + seconds * 1000), nanoseconds };
}

export function padded(number: number, width: number): string {
  return (number < 0 ? '-' : '') + String(Math.abs(number)).padStart(width, '0');
}

export function printOffset({ offsetMinutes }: Time, separator: string): string {
  const size = Math.abs(offsetMinutes);
  return `${offsetMinutes < 0 ? '-' : '+'}${padded(Math.floor(size / 60), 2)}${separator}${padded(size % 60, 2)}`;
}

export function printZone(time: Time): string {
  return time.offsetMinutes === 0 ? 'Z' : printOffset(time, ':');
}

/** RFC 3339, without fractions of a second. */
export function printTime(time: Time): string {
  const afterYear = time.clock.toISOString().slice(-'-01-02T03:04:05.000Z'.length, -'.000Z'.length);
  return padded(time.clock.getUTCFullYear(), 4) + afterYear + printZone(time);
}

/** Numbers with units, such as `-1h30m` or `0.5s`, as nanoseconds. */
export function parseDuration(text: string, argument: number): bigint {
  const invalid = new FunctionError(
    `${quoteText(text)} is not a duration, such as "1h30m"; the units are ns, us, ms, s, m and h`,
    argument,
  );
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let total = 0n;
  for (const term of unsigned.split(/(?<=[^\d.])(?=[\d.])/)) {
    const [, whole = '', fraction = '', name = ''] = /^(\d*)(?:\.(\d*))?(\D+)$/.exec(term) ?? [];
    const unit = UNITS.get(name);
    if (unit === undefined || whole + fraction === '') throw invalid;
    const decimals = fraction.slice(0, 18);
    total += BigInt(whole) * unit + BigInt(Math.trunc(Number(decimals) * (Number(unit) / 10 ** decimals.length)));
  }
  const isNegative = text.startsWith('-');
  if (total > MAX_DURATION + BigInt(isNegative)) throw new FunctionError('it is longer than 292 years', argument);
  return isNegative ? -total : total;
}
