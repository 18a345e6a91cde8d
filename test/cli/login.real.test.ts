import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, test, vi } from 'vitest';
import { fails, requiring } from '../install/support.ts';
import { scratchProject, succeeds, type ScratchProject } from '../support/project.ts';
import { answerJson, startHttpsServer, startRegistry } from '../support/registry.ts';
import { writeFiles } from '../support/scratch.ts';
import { freePort } from '../support/servers.ts';

const registry = await startRegistry({ token: 'issued' });
afterAll(registry.stop);
const { api, host } = registry;
const environment = { ...registry.environment, TF_CLI_CONFIG_FILE: '' };
const credentials = (project: ScratchProject) =>
  JSON.parse(readFileSync(join(project.environment.HOME!, '.terraform.d/credentials.tfrc.json'), 'utf8')).credentials;

test('a browser login stores a token that both tools use, until the logout', async () => {
  const port = await freePort();
  const login = { client: 'cli', authz: '/authorize', token: '/token', ports: [port, port] };
  api.routes.set('/.well-known/terraform.json', answerJson({ 'providers.v1': '/v1/providers/', 'login.v1': login }));
  await registry.publishProvider('acme/tool', '1.0.0');
  const project = scratchProject(requiring({ [`${host}/acme/tool`]: '' }), environment);
  const { child, finished } = project.start('groundplan', ['login', host]);
  let printed = '';
  child.stdout.on('data', (chunk) => (printed += chunk));
  child.stdin.end('yes\n');
  const asked = await vi.waitFor(() => new URL(/https:\S+\/authorize\S+\n/.exec(printed)![0]).searchParams, 60_000);
  api.routes.set('/token', (request, response, url) => {
    void text(request).then((body) => {
      const form = new URLSearchParams(body);
      const challenge = createHash('sha256').update(form.get('code_verifier')!).digest('base64url');
      if (form.get('code') !== 'granted' || challenge !== asked.get('code_challenge')) response.writeHead(400).end();
      else answerJson({ access_token: 'issued', token_type: 'bearer' })(request, response, url);
    });
  });
  expect(asked.get('redirect_uri')).toBe(`http://localhost:${port}/login`);
  expect((await fetch(`http://127.0.0.1:${port}/login?state=other&code=wrong`)).status).toBe(400);
  await fetch(`http://127.0.0.1:${port}/login?state=${asked.get('state')}&code=granted`);
  expect((await succeeds(finished)).stdout).not.toContain('issued');
  expect(credentials(project)).toEqual({ [host]: { token: 'issued' } });

  await succeeds(project.tofu('init'));
  await succeeds(project.groundplan('init', '-upgrade'));
  await succeeds(project.groundplan('logout', host));
  await fails(project.groundplan('init', '-upgrade'), 'needs a token');
});

test('a pasted token is checked first, and one kept by hand is left alone', async () => {
  const server = await startHttpsServer(
    (request, url) => !url.pathname.startsWith('/api') || request.headers.authorization === 'Bearer good',
  );
  server.routes.set('/.well-known/terraform.json', answerJson({ 'tfe.v2': '/api/v2/' }));
  server.routes.set('/api/v2/account/details', answerJson({}));
  const project = scratchProject({}, environment);
  const answering = (input: string) => project.run('groundplan', ['login', server.host], { input });
  await fails(answering('no\n'), 'cancelled');
  await fails(answering('yes\nbad\n'), '401');
  await succeeds(answering('yes\ngood\n'));
  expect(credentials(project)).toEqual({ [server.host]: { token: 'good' } });
  writeFiles(project.environment.HOME!, { '.tofurc': 'credentials "example.test" { token = "mine" }' });
  await fails(project.groundplan('logout', 'example.test'), '.tofurc');
  server.stop();
});
