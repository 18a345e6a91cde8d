import { expect, test } from 'vitest';
import { parseLocks, printLocks } from '../../src-main/install/lock-file.ts';
import { projectRegistry } from '../../src-main/install/project-registry.ts';
import { scratchFolder } from '../support/scratch.ts';

const entry = (address: string, body = 'version = "1.0.0"') => `provider "${address}" {\n${body}\n}\n`;

test('a file saved on Windows reads like a clean one, and entries sort part by part', () => {
  const text =
    entry('a.com/b-c/d') +
    entry('a.com/b/z', 'version = "2.0.0"\nconstraints = "~> 2.0"\nhashes = ["zh:1", "h1:x=", "zh:1"]');
  expect(
    printLocks(parseLocks(`\uFEFF${text.replaceAll('\n', '\r\n')}`))
      .split('\n')
      .slice(3)
      .join('\n'),
  ).toBe(
    entry(
      'a.com/b/z',
      '  version     = "2.0.0"\n  constraints = "~> 2.0"\n  hashes = [\n    "h1:x=",\n    "zh:1",\n  ]',
    ) +
      '\n' +
      entry('a.com/b-c/d', '  version = "1.0.0"'),
  );
});

test.each([
  [entry('hashicorp/aws'), 'complete address'],
  [entry('a.com/b/c', ''), 'needs a version'],
  [entry('a.com/b/c', 'version = "1.0.0"\nhashs = []'), '"hashs" has no meaning'],
  [entry('a.com/b/c', 'version = "1.0.0"\nhashes = ["abc"]'), 'scheme'],
  [entry('a.com/b/c').repeat(2), 'twice'],
  [`<<<<<<< HEAD\n${entry('a.com/b/c')}`, /./],
])('damage is refused: %j', (text, message) => {
  expect(() => parseLocks(text)).toThrow(message);
});

test.each([
  [[], 'registry.opentofu.org'],
  [['registry.terraform.io'], 'registry.terraform.io'],
  [['registry.terraform.io', 'private.example.com'], 'registry.terraform.io'],
  [['registry.terraform.io', 'registry.opentofu.org'], 'registry.opentofu.org'],
])('a lock file with %j means %s', (hosts, registry) => {
  const folder = scratchFolder({ '.terraform.lock.hcl': hosts.map((host) => entry(`${host}/a/b`)).join('') });
  expect(projectRegistry(folder)).toBe(registry);
});
