import { execFileSync } from 'node:child_process';
import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto';
import { chmodSync, symlinkSync } from 'node:fs';
import { test } from 'vitest';
import { scratchProject } from '../../support/project.ts';
import { condaProgram } from '../../support/toolchain.ts';
import { expectAgreement, lines } from './evaluation.ts';
import { literal, seededRandom } from './random.ts';

const { pick, times, joined } = seededRandom();

test('fileset and paths', () => {
  const names = ['a', 'b.tf', '.hidden', 'é', '[a]', 'a,b', 'sub/a', 'sub/b.tf', 'sub/.git/a', 'sub/sub/c.tf'];
  const project = scratchProject(Object.fromEntries(names.map((name) => [`tree/${name}`, name])));
  symlinkSync('sub', project.path('tree/link'));
  symlinkSync('a', project.path('tree/c.tf'));
  const pieces = [
    '*',
    '*',
    '**/',
    '/**',
    '/',
    '?',
    'a',
    'sub/',
    '.tf',
    '{a,b}',
    '{sub/,}',
    '{,.tf}',
    '[a-c]',
    '[!a]',
    '\\[a\\]',
  ];
  const calls = times(250, () => [
    `fileset("${pick(['tree', 'tree/', './tree/sub', project.path('tree')])}", ${literal(joined(3, pieces))})`,
    `${pick(['basename', 'dirname'])}("${joined(5, ['a', '/', '/', '.', '..'])}")`,
  ]);
  return expectAgreement(
    [
      ...calls.flat(),
      'fileset("tr*", "a")',
      'fileset("tree", "{a")',
      'fileset("tree", "[]")',
      'fileexists("tree/a/b")',
    ],
    project,
  );
});

test('broken links, and files as they were saved', () => {
  const project = scratchProject({
    'bom.txt': '\ufeffa\r\n',
    'latin.txt': Buffer.from([0xe9]),
    'decomposed.txt': 'e\u0301',
    'links/a.txt': '',
  });
  symlinkSync('absent', project.path('links/broken'));
  const calls = ['file', 'filebase64', 'fileexists', 'filemd5', 'filebase64sha512'].flatMap((name) =>
    ['bom.txt', 'latin.txt', 'decomposed.txt', 'links', 'links/broken', 'bom.txt/', ''].map(
      (path) => `${name}("${path}")`,
    ),
  );
  return expectAgreement(
    [...calls, ...['*', '*.txt', 'broken', '**'].map((pattern) => `fileset("links", "${pattern}")`)],
    project,
  );
});

test('templates', () => {
  const project = scratchProject({
    'value.tftpl': '${value}',
    'untaken.tftpl': '%{ if false }${absent}%{ endif }',
    'lines.tftpl': '\ufeff%{ for item in items ~}\r\n${upper(item)}\r\n%{ endfor ~}\r\n',
    'count.tftpl': '${n}%{ for less in range(n) }(${templatefile("count.tftpl", { n = less })})%{ endfor }',
    'try.tftpl': '${try(value.absent, core::upper("a"))}',
  });
  return expectAgreement(
    lines`
      templatefile("value.tftpl", { value = [1, null] })
      templatefile("value.tftpl", { value = null })
      templatefile("value.tftpl", { value = var.string })
      templatefile("value.tftpl", { value = 1, other = sensitive(2) })
      templatefile(sensitive("value.tftpl"), { value = 1 })
      templatefile("value.tftpl", { value = 1, "a-b" = 2 })
      templatefile("value.tftpl", { value = 1, "1a" = 2 })
      templatefile("untaken.tftpl", {})
      templatefile("lines.tftpl", { items = ["a", "b"] })
      templatefile("count.tftpl", { n = 3 })
      templatefile("try.tftpl", { value = {} })
      templatestring(file("value.tftpl"), { value = 1, other = sensitive(2) })
      templatestring(file("value.tftpl"), { value = sensitive(1) })`,
    project,
  );
});

test('rsadecrypt with each key format', () => {
  const pair = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const pkcs1 = pair.privateKey.export({ type: 'pkcs1', format: 'pem' });
  const project = scratchProject({
    pkcs1,
    pkcs8: pair.privateKey.export({ type: 'pkcs8', format: 'pem' }),
    openssh: pkcs1,
    locked: pair.privateKey.export({ type: 'pkcs1', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'secret' }),
    other: generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
    curve: generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }),
    message: publicEncrypt({ key: pair.publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from('pass wörd')),
  });
  chmodSync(project.path('openssh'), 0o600);
  execFileSync(condaProgram('ssh-keygen', 'openssh'), ['-q', '-p', '-N', '', '-f', project.path('openssh')]);
  const keys = ['pkcs1', 'pkcs8', 'openssh', 'locked', 'other', 'curve'];
  return expectAgreement(
    keys.map((key) => `rsadecrypt(filebase64("message"), file("${key}"))`),
    project,
  );
});
