import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { HttpClient, type HttpSettings } from '../../src-main/install/network/http.ts';
import { answerBytes, redirectTo, startHttpsServer, type Handler } from '../support/registry.ts';
import { scratchFolder } from '../support/scratch.ts';

const [server, other] = await Promise.all([startHttpsServer(), startHttpsServer()]);
afterAll(() => [server, other].forEach(({ stop }) => stop()));

const environment = { SSL_CERT_FILE: server.authority };
const client = (settings: Partial<HttpSettings> = {}) => new HttpClient({ environment, ...settings });
const status =
  (code: number, headers = {}): Handler =>
  (_, response) =>
    response.writeHead(code, headers).end();
const asked = (url: URL) => server.requests.filter(({ path }) => path === url.pathname).length;

/** A new path that gives these answers in turn, and then keeps to the last. */
function route(...answers: Handler[]): URL {
  const path = `/${server.routes.size}`;
  server.routes.set(path, (...given) => (answers.length > 1 ? answers.shift() : answers[0])!(...given));
  return new URL(path, server.url);
}

test('a token follows redirects on its own host only', async () => {
  other.routes.set('/file', answerBytes('content'));
  const second = route(redirectTo(`${other.url}/file`));
  const reply = await client().read({ url: route(redirectTo(second.pathname)), authorization: 'Bearer t' });
  expect(reply.body.toString()).toBe('content');
  expect([...server.requests.slice(-2), ...other.requests].map(({ authorization }) => authorization)).toEqual([
    'Bearer t',
    'Bearer t',
    undefined,
  ]);
});

test('redirects may not loop or leave TLS', async () => {
  await expect(client().read({ url: route(redirectTo('?again')) })).rejects.toThrow('more than 10 times');
  await expect(client().read({ url: route(redirectTo('http://127.0.0.1:9/')) })).rejects.toThrow('not encrypted');
});

test('passing failures are retried, and others are not', async () => {
  const busy = route(status(503), status(429, { 'retry-after': '0.01' }), answerBytes('ok'));
  expect((await client().read({ url: busy })).body.toString()).toBe('ok');
  const [missing, down, closed, form] = [
    route(status(404)),
    route(status(500)),
    route(status(429, { 'retry-after': '3600' })),
    route(status(503)),
  ];
  for (const url of [missing, down, closed])
    await expect(client({ retries: 1 }).read({ url })).rejects.toThrow('answered with status');
  await expect(client().read({ url: form, form: new URLSearchParams() })).rejects.toThrow('503');
  expect([missing, down, closed, form].map(asked)).toEqual([1, 2, 1, 1]);
});

test('a cut download starts again', async () => {
  const cut: Handler = (_, response) =>
    response.writeHead(200, { 'content-length': 100 }).write('wrong start', () => response.destroy());
  const file = join(scratchFolder(), 'file');
  const progress: unknown[] = [];
  await client().download({ url: route(cut, answerBytes('whole')) }, file, (...step) => progress.push(step));
  expect([readFileSync(file, 'utf8'), progress.at(-1)]).toEqual(['whole', [5, 5]]);
});

test('silence and an unknown authority are named, without the query', async () => {
  const url = new URL(
    '?key=secret',
    route((_, response) => response.writeHead(200).write('a')),
  );
  await expect(client({ retries: 0, timeoutSeconds: 1 }).read({ url })).rejects.toThrow(
    /\d could not be fetched: the server was silent for 1 s/,
  );
  await expect(client({ environment: {} }).read({ url })).rejects.toThrow('SSL_CERT_FILE');
});

test('HTTPS_PROXY is used, except for this machine', async () => {
  const tunnels: unknown[] = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push([request.url, request.headers['proxy-authorization']]);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket
      .on('error', () => undefined)
      .pipe(connect(server.port, '127.0.0.1').on('error', () => undefined))
      .pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const proxied = client({
    environment: { ...environment, https_proxy: `me:pw@127.0.0.1:${(proxy.address() as AddressInfo).port}` },
  });
  const url = route(answerBytes('ok'));
  await proxied.read({ url });
  expect((await proxied.read({ url: new URL(url.pathname, 'https://registry.example.test') })).body.toString()).toBe(
    'ok',
  );
  expect(tunnels).toEqual([['registry.example.test:443', `Basic ${btoa('me:pw')}`]]);
  proxy.close();
});
