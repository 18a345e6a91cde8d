import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findToken, storeToken } from '../../src-main/install/cli-config/credentials.ts';
import { methodServes } from '../../src-main/install/cli-config/installation.ts';
import { loadCliConfig } from '../../src-main/install/cli-config/load.ts';
import { scratchFolder, type Files } from '../support/scratch.ts';

function placeWith(files: Files, extra: Record<string, string> = {}) {
  const environment = { HOME: scratchFolder(files), PATH: process.env.PATH, ...extra };
  return { environment, config: loadCliConfig(environment) };
}

test('it reads the old syntax, however the file was saved', () => {
  const text = `\uFEFF# note
    plugin_cache_dir = "$HOME/a/\${NAME}" // note
    disable_checkpoint = true
    /* note */ provider_installation {
      dev_overrides { "Acme/tool" = "C:\\\\go\\\\bin" }
      filesystem_mirror { path = "/m" include = ["example.com/*/*", "hashicorp/aws",] }
      network_mirror { url = "https://m.example.com/" }
      direct { exclude = ["example.com/*/*"] }
    }
    registry_protocols { retry_count = 4 }`.replaceAll('\n', '\r\n');
  const { config, environment } = placeWith({ '.tofurc': text, '.terraformrc': 'not read {' }, { NAME: 'b' });
  expect(config).toMatchObject({ pluginCache: `${environment.HOME}/a/b`, retries: 4 });
  expect([...config.installation!.overrides]).toEqual([['Acme/tool', 'C:\\go\\bin']]);
  const serving = (host: string, type: string) =>
    config
      .installation!.methods.filter((method) => methodServes(method, { host, namespace: 'hashicorp', type }, 'r.org'))
      .map(({ kind }) => kind);
  expect(serving('example.com', 'x')).toEqual(['filesystem_mirror', 'network_mirror']);
  expect(serving('r.org', 'aws')).toEqual(['filesystem_mirror', 'network_mirror', 'direct']);
  expect(serving('other.org', 'aws')).toEqual(['network_mirror', 'direct']);
});

test.each([
  ['provider_installation {\n direct {\n', /line 3: expected a name or a closing brace/],
  ['credentials "a.com" {\n token = "secret\n}', /line 2: expected a value\.$/],
  ['plugin_cache_dir = "C:\\Users"', /Windows paths/],
  ['provider_installation { filesystem_miror { path = "x" } }', /"filesystem_miror" is not a way/],
  ['provider_installation { filesystem_mirror {} }', /needs "path"/],
  ['provider_installation { network_mirror { url = "http://a" } }', /https/],
  ['provider_installation { direct { include = ["aws"] } }', /no provider pattern/],
  ['provider_installation {}\nprovider_installation {}', /only one/],
])('a mistake is refused: %j', (text, message) => {
  expect(() => placeWith({ '.terraformrc': text })).toThrow(message);
});

test('a token comes from the environment, then files, then the helper, and only for its own host and port', async () => {
  const helper = '.terraform.d/plugins/terraform-credentials-vault';
  const place = placeWith(
    {
      '.terraformrc':
        'credentials "A.example.com" { token = "a" }\ncredentials "my-host.com" { token = "hidden" }\ncredentials_helper "vault" { args = ["-x"] }',
      '.terraform.d/credentials.tfrc.json': '{"credentials": {"b.example.com:8443": {"token": "b"}}}',
      [helper]: '#!/bin/sh\n[ "$3" = c.example.com ] && echo "{\\"token\\": \\"$1 $2\\"}" || echo "{}"',
    },
    { TF_TOKEN_my__host_com: 'variable', TF_TOKEN_xn____caf__dma_fr: 'international' },
  );
  chmodSync(join(place.environment.HOME, helper), 0o755);
  const hosts = [
    'a.example.com',
    'b.example.com:8443',
    'b.example.com',
    'my-host.com',
    'xn--caf-dma.fr',
    'c.example.com',
  ];
  expect(await Promise.all(hosts.map((host) => findToken(host, place)))).toEqual([
    'a',
    'b',
    undefined,
    'variable',
    'international',
    '-x get',
  ]);
});

test('storing a token keeps the rest of the file, and makes it private', async () => {
  const before = { note: 'mine', credentials: { 'a.com': { token: 'a', extra: 1 } } };
  const place = placeWith({ '.terraform.d/credentials.tfrc.json': JSON.stringify(before) });
  const file = (await storeToken('b.com', 'b', place))!;
  expect(await findToken('b.com', { ...place, config: loadCliConfig(place.environment) })).toBe('b');
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await storeToken('b.com', undefined, place);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(before);
});
