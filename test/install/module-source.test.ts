import { expect, test } from 'vitest';
import { bucketAddress } from '../../src-main/install/modules/fetch-s3.ts';
import { parseModuleSource, printModuleSource, withoutSecrets } from '../../src-main/install/modules/source.ts';

test.each([
  ['./a/../b/', './b'],
  ['..\\b', '../b'],
  ['Acme/net/aws//modules/./a', 'r.org/Acme/net/aws//modules/a'],
  ['Example.com:8443/acme/net/aws', 'example.com:8443/acme/net/aws'],
  ['github.com/acme/net/aws', 'git::https://github.com/acme/net.git//aws'],
  ['bitbucket.org/acme/net.git//a?ref=v1', 'git::https://bitbucket.org/acme/net.git//a?ref=v1'],
  ['git@example.com:acme/net.git//a?ref=x/y&depth=1', 'git::ssh://git@example.com/acme/net.git//a?depth=1&ref=x%2Fy'],
  ['bucket.s3.eu-west-1.amazonaws.com/a.zip', 's3::https://s3.eu-west-1.amazonaws.com/bucket/a.zip'],
  ['s3-eu-west-1.amazonaws.com/bucket/a.zip', 's3::https://s3-eu-west-1.amazonaws.com/bucket/a.zip'],
  ['https://example.com/a.zip//*?token=a//b', 'https://example.com/a.zip//*?token=a//b'],
  ['/srv/modules//a', 'file:///srv/modules//a'],
])('%s is recorded as %s', (written, recorded) => {
  expect(printModuleSource(parseModuleSource(written), 'r.org')).toBe(recorded);
});

test.each([
  ['modules/net', 'starts with "./"'],
  ['', 'starts with "./"'],
  ['acme/net/aws//a/../../b', 'leads out'],
  ['git::https://example.com/a.git//..', 'leads out'],
  ['github.com/acme', 'OWNER/REPOSITORY'],
])('%j is refused', (written, reason) => {
  expect(() => parseModuleSource(written)).toThrow(reason);
});

test.each([
  ['https://s3.amazonaws.com/b/k/a.zip', { region: 'us-east-1' }],
  ['https://s3-eu-west-1.amazonaws.com/b/k/a.zip', { region: 'eu-west-1' }],
  ['https://b.s3.eu-west-1.amazonaws.com/k/a.zip', { region: 'eu-west-1' }],
  ['http://127.0.0.1:9000/b/k/a.zip?region=x', { region: 'x', endpoint: 'http://127.0.0.1:9000' }],
])('%s names a bucket', (url, expected) => {
  expect(bucketAddress(new URL(url))).toEqual({ bucket: 'b', key: 'k/a.zip', ...expected });
});

test('messages hold no passwords or keys', () => {
  expect(withoutSecrets('git::https://me:p@ss@example.com/a?ref=v1&sshkey=AAAA and ssh://git@example.com/b')).toBe(
    'git::https://example.com/a?ref=v1&sshkey=… and ssh://git@example.com/b',
  );
});
