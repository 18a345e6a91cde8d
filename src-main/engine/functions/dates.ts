import { NUMBER, STRING } from '../values/type.ts';
import { numberValue, stringValue, unknownValue } from '../values/value.ts';
import type { FunctionContext } from './context.ts';
import { define, impure, stringParameter, textFunction, textOf, type Family } from './define.ts';
import { FunctionError } from './spec.ts';
import {
  addDuration,
  nanosecondsSinceEpoch,
  padded,
  parseDuration,
  parseTime,
  printOffset,
  printTime,
  printZone,
  type Time,
} from './time.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** `timecmp` also takes a one-digit hour, a decimal comma, and offsets up to 24:60. */
const LENIENT_RFC_3339 =
  /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;
/** An escaped quote, quoted text, a quote left open, or a run of one letter. */
const DATE_TOKEN = /''|'((?:[^']|'')*)'(?!')|'.*|([a-zA-Z])\2*/gs;

function fieldsOf(time: Time): ReadonlyMap<string, string> {
  const { clock } = time;
  const month = MONTHS[clock.getUTCMonth()] ?? '';
  const weekday = WEEKDAYS[clock.getUTCDay()] ?? '';
  const hour = clock.getUTCHours();
  const numbers = {
    M: clock.getUTCMonth() + 1,
    D: clock.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  const fields = new Map([
    ['YYYY', padded(clock.getUTCFullYear(), 4)],
    ['YY', padded(clock.getUTCFullYear() % 100, 2)],
    ['MMMM', month],
    ['MMM', month.slice(0, 3)],
    ['EEEE', weekday],
    ['EEE', weekday.slice(0, 3)],
    ['AA', hour < 12 ? 'AM' : 'PM'],
    ['aa', hour < 12 ? 'am' : 'pm'],
    ['ZZZZZ', printOffset(time, ':')],
    ['ZZZZ', printOffset(time, '')],
    ['ZZZ', time.offsetMinutes === 0 ? 'UTC' : printOffset(time, '')],
    ['Z', printZone(time)],
  ]);
  for (const [letter, number] of Object.entries(numbers)) {
    fields.set(letter, String(number)).set(letter + letter, padded(number, 2));
  }
  return fields;
}

function formatDate(format: string, timestamp: string): string {
  const fields = fieldsOf(parseTime(timestamp, 1));
  return format.replace(DATE_TOKEN, (token, quoted?: string, letter?: string) => {
    if (token === "''") return "'";
    if (quoted !== undefined) return quoted.replaceAll("''", "'");
    if (letter === undefined) throw new FunctionError("a quote (') is not closed", 0);
    const field = fields.get(token);
    if (field !== undefined) return field;
    throw new FunctionError(`"${token}" is not a date field; put literal text in single quotes`, 0);
  });
}

function printInUtc(clock: Date): string {
  return printTime({ clock, nanoseconds: 0n, offsetMinutes: 0 });
}

export function dateFunctions({ pure, planTimestamp }: FunctionContext): Family {
  return {
    formatdate: textFunction(['format', 'time'], formatDate),
    timestamp: impure(
      pure,
      textFunction([], () => printInUtc(new Date())),
    ),

    plantimestamp: define({
      parameters: [],
      returns: STRING,
      mayBeNull: true,
      call: () =>
        planTimestamp === undefined ? unknownValue(STRING) : stringValue(printInUtc(new Date(planTimestamp))),
    }),

    timeadd: define({
      parameters: [stringParameter('timestamp'), stringParameter('duration')],
      returns: STRING,
      mayBeNull: true,
      call: ([timestamp, duration]) =>
        stringValue(printTime(addDuration(parseTime(textOf(timestamp), 0), parseDuration(textOf(duration), 1)))),
    }),

    timecmp: define({
      parameters: [stringParameter('timestamp_a'), stringParameter('timestamp_b')],
      returns: NUMBER,
      call(timestamps) {
        const [first = 0n, second = 0n] = timestamps.map((timestamp, index) =>
          nanosecondsSinceEpoch(parseTime(textOf(timestamp), index, LENIENT_RFC_3339)),
        );
        return numberValue(Math.sign(Number(first - second)));
      },
    }),
  };
}
