import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { closeAgents, createAgents } from '../../src-main/system/agents.ts';
import { proxyVariables } from '../../src-main/system/proxy.ts';
import { serve } from '../backends/servers/loopback.ts';

const [proxy, direct] = await Promise.all(
  ['proxy', 'direct'].map((route) => serve(() => [200, '', { 'x-route': route }])),
);
afterAll(() => Promise.all([proxy.stop(), direct.stop()]));

test.each([
  ['state.corp.test', '', 'proxy'],
  ['state.corp.test', 'other.test, corp.test', 'direct'],
  ['state.corp.test', '.corp.test', 'direct'],
  ['state.notcorp.test', 'corp.test', 'proxy'],
  ['state.corp.test', '*', 'direct'],
  ['localhost', '', 'direct'],
])('%s with NO_PROXY=%j and a proxy without a scheme goes by: %s', async (host, NO_PROXY, route) => {
  const agents = createAgents({ http_proxy: proxy.host, NO_PROXY });
  const request = get({
    host,
    port: new URL(direct.origin).port,
    agent: agents.httpAgent,
    lookup: (_name, _options, found) => found(null, [{ address: '127.0.0.1', family: 4 }]),
  });
  const [response] = await once(request, 'response');
  expect(response.resume().headers['x-route']).toBe(route);
  await closeAgents(agents);
});

test('a network in NO_PROXY becomes its range of addresses', () => {
  expect(proxyVariables({ no_proxy: '172.17.0.1/12,10.1.2.3/32' }).NO_PROXY).toMatch(
    /^172\.16\.0\.0-172\.31\.255\.255,10\.1\.2\.3-10\.1\.2\.3,/,
  );
});
