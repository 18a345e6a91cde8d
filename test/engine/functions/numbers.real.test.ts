import { test } from 'vitest';
import { expectAgreement } from './evaluation.ts';
import { literal, seededRandom } from './random.ts';

const { below, pick, times, joined } = seededRandom();

test('arithmetic functions', () => {
  const number = () =>
    pick([
      `${below(20) - 5}`,
      `${below(20)}`,
      `${below(100000) / 1000}`,
      `${below(2000) / 100 - 10}`,
      pick(['0.5', '-0.5', '1e30', '1e-30', '1e400', '1 / 0', '-1 / 0', '1 / 3']),
    ]);
  const calls = times(150, () => [
    `${pick(['ceil', 'floor', 'abs', 'signum'])}(${number()})`,
    `${pick(['min', 'max'])}(${number()}, ${number()})`,
    `log(${number()}, ${number()})`,
    `pow(${number()}, ${below(60) - 20})`,
    `sum([${number()}, ${number()}, ${number()}])`,
    `range(${times(1 + below(3), () => pick(['0', '1', '5', '-3', '0.1', '0.7', '2000'])).join(', ')})`,
    `parseint("${joined(4, [...'-+019azAZ_'])}", ${pick([1, 2, 10, 16, 36, 37, 62, 63])})`,
  ]);
  // OpenTofu's own last digit of a fractional power depends on the processor.
  const fractionalPowers = process.arch === 'x64' ? times(300, () => `pow(${number()}, ${number()})`) : [];
  return expectAgreement([...calls.flat(), ...fractionalPowers]);
});

test('networks', () => {
  const ipv4 = () => times(4, () => pick(['0', '10', '255', '010', '172', '1'])).join('.');
  const ipv6 = () =>
    pick([
      times(8, () => pick(['0', '0', 'a', 'FD00'])).join(':'),
      joined(6, ['fd00', ':', '::', ':1', '0ffff', '1.2.3.4']),
    ]);
  const prefix = () => (below(3) ? `"${ipv4()}/${below(34)}"` : `"${ipv6()}/${below(130)}"`);
  const calls = times(200, () => [
    `cidrhost(${prefix()}, ${below(600) - 300})`,
    `cidrnetmask(${prefix()})`,
    `cidrsubnet(${prefix()}, ${below(12)}, ${below(20)})`,
    `cidrsubnets(${prefix()}${joined(4, [', 1', ', 2', ', 4', ', 8', ', 33'])})`,
    `cidrcontains(${prefix()}, ${pick([prefix(), `"${ipv4()}"`, `"${ipv6()}"`])})`,
  ]);
  return expectAgreement([
    ...calls.flat(),
    'cidrsubnet("10.0.0.0/16", -4, 0)',
    'cidrsubnet("::ffff:10.0.0.0/104", 8, 1)',
    'cidrsubnet("fd00::/8", 70, 1)',
  ]);
});

test('dates', () => {
  const part = (good: string[], bad: string[]) => pick(below(12) ? good : bad);
  const timestamp = () =>
    `"${part(['0000', '1969', '2024', '9999'], ['24'])}-${part(['01-01', '02-29', '12-31'], ['13-01', '04-31', '01-00'])}${part(['T'], ['t', ' '])}${part(['00:00:00', '12:05:09', '23:59:59'], ['24:00:00', '1:02:03', '01:02:60'])}${part(['', '.5', '.9999999999'], [',5', '.'])}${part(['Z', '+00:00', '-00:30', '+05:45'], ['z', '+24:00', '+0100', ''])}"`;
  const fields = [
    'YYYY',
    'YY',
    'MMMM',
    'MMM',
    'MM',
    'M',
    'DD',
    'D',
    'EEEE',
    'EEE',
    'hh',
    'h',
    'HH',
    'H',
    'AA',
    'aa',
    'mm',
    'm',
    'ss',
    's',
    'ZZZZZ',
    'ZZZZ',
    'ZZZ',
    'Z',
    "'",
    "''",
    "'T'",
    '-',
    ' é',
  ];
  const duration = () =>
    pick(['', '', '-', '+']) + joined(2, ['1h', '90m', '.5s', '1.h', '1500ms', '7µs', '0', '1d', '2562047h', '1ns']);
  const calls = times(300, () => [
    `formatdate(${literal(joined(4, fields))}, ${timestamp()})`,
    `timeadd(${timestamp()}, "${duration()}")`,
    `timecmp(${timestamp()}, ${timestamp()})`,
  ]);
  return expectAgreement(calls.flat());
});
