import { expect, test } from 'vitest';
import {
  compareVersions,
  parseConstraints,
  parseVersion,
  printConstraints,
  satisfies,
  satisfiesProvider,
} from '../../shared/versions.ts';

test('versions sort by semantic precedence', () => {
  const ordered = [
    '1.0.0-2',
    '1.0.0-10',
    '1.0.0-alpha',
    '1.0.0-alpha.1',
    '1.0.0-alpha.beta',
    '1.0.0-rc.1',
    '1.0.0',
    '1.9.0',
    '1.10.0',
  ];
  expect(ordered.toReversed().sort((a, b) => compareVersions(parseVersion(a)!, parseVersion(b)!))).toEqual(ordered);
  expect(compareVersions(parseVersion('v1.2+a')!, parseVersion('1.2.0+b')!)).toBe(0);
});

test.each([
  // constraint, version, as a module, as a provider
  ['~> 1.2', '1.9.0', true, true],
  ['~> 1.2', '2.0.0', false, false],
  ['~> 1.2.3', '1.2.9', true, true],
  ['~> 1.2.3', '1.3.0', false, false],
  ['~> 1', '2.0.0', true, false],
  ['>= 1, != 1.4.0, < 2', '1.4.0', false, false],
  ['1.2', '1.2.0', true, true],
  ['1.2', '1.2.1', false, false],
  ['>= 1.0', '2.0.0-beta', false, false],
  ['>= 2.0.0-alpha', '2.0.0-beta', true, false],
  ['= 2.0.0-beta', '2.0.0-beta', true, true],
  ['2.0.0-beta, >= 1.0', '2.0.0-beta', false, true],
])('"%s" and %s', (constraint, version, asModule, asProvider) => {
  const given = [parseVersion(version)!, parseConstraints(constraint)!] as const;
  expect([satisfies(...given), satisfiesProvider(...given)]).toEqual([asModule, asProvider]);
});

test.each(['latest', '>= ', '=> 1', '1.2.x', '^1.2', '1,', '>= 1 < 2'])('"%s" is no constraint', (text) => {
  expect(parseConstraints(text)).toBeUndefined();
});

test('constraints print in the form of lock files', () => {
  const constraints = parseConstraints('< 4, ~>3.5, ~> 3.5.0, >= 3.1,!=3.2.0, <4.0.0, = 3.6, ~> 3')!;
  expect(printConstraints(constraints)).toBe('~> 3.0, >= 3.1.0, != 3.2.0, ~> 3.5.0, ~> 3.5, 3.6.0, < 4.0.0');
});
