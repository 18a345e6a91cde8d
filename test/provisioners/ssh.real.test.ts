import { execFileSync } from 'node:child_process';
import { createPrivateKey, generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scratchProject, succeeds } from '../support/project.ts';
import { scratchFolder } from '../support/scratch.ts';
import { freePort, startServer } from '../support/servers.ts';
import { SSH_PASSWORD, SSH_USER, generateKey, openSshProgram, startSshd } from '../support/sshd.ts';
import { provision } from './run.ts';

type Server = Awaited<ReturnType<typeof startSshd>>;
let host: Server;
let bastion: Server;

beforeAll(async () => {
  [host, bastion] = [await startSshd(), await startSshd('AllowAgentForwarding no')];
});
afterAll(() => Promise.all([host.stop(), bastion.stop()]));

const reach = (settings: object = { password: SSH_PASSWORD }) => ({
  host: '127.0.0.1',
  port: host.port,
  user: SSH_USER,
  timeout: '60s',
  script_path: 'script %RAND%.sh',
  ...settings,
});
const greet = (settings: object, environment = {}) =>
  provision('remote-exec', { inline: ['echo hello from $HOME'] }, { connection: reach(settings), environment });
const onHost = (name: string) => readFileSync(join(host.home, name), 'utf8');

describe('logging in', () => {
  test('with a password', async () => {
    expect((await greet({ password: SSH_PASSWORD })).lines).toContain(`hello from ${host.home}`);
    expect((await greet({ password: 'wrong', timeout: '5s' })).problem).toMatch(/authentication methods failed/);
  });

  test.each([[[]], [['-t', 'rsa', '-b', '2048', '-m', 'PEM']], [['-t', 'ecdsa', '-m', 'PKCS8']]])(
    'with a key made by %j',
    async (options) => {
      const key = generateKey(...options);
      host.authorize(key.public);
      expect((await greet({ private_key: key.private.replaceAll('\n', '\r\n') })).lines).toContain(
        `hello from ${host.home}`,
      );
    },
  );

  test('with an Ed25519 key in PKCS #8, as the tls provider writes it', async () => {
    const pem = generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' }).toString();
    const point = Buffer.from(createPrivateKey(pem).export({ format: 'jwk' }).x!, 'base64url');
    host.authorize(
      `ssh-ed25519 ${Buffer.concat([Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'), point]).toString('base64')}`,
    );
    expect((await greet({ private_key: pem })).lines).toContain(`hello from ${host.home}`);
  });

  test('refuses a path in place of a key, and a key with a passphrase, at once', async () => {
    expect((await greet({ private_key: '~/.ssh/id_rsa' })).problem).toMatch(/not its path/);
    expect((await greet({ private_key: generateKey('-N', 'phrase').private })).problem).toMatch(/has a passphrase/);
  });

  test('with an agent, whose preferred key goes first, and which is forwarded where that is allowed', async () => {
    const environment = { SSH_AUTH_SOCK: join(scratchFolder(), 'agent') };
    const command = [openSshProgram('ssh-agent'), '-D', '-a', environment.SSH_AUTH_SOCK];
    const stop = await startServer(command, async () => existsSync(environment.SSH_AUTH_SOCK));
    try {
      // More keys than a server lets a client try.
      const keys = Array.from({ length: 8 }, (_, index) => generateKey('-C', `key-${index}`));
      execFileSync(openSshProgram('ssh-add'), ['-q', ...keys.map((key) => key.path)], { env: environment });
      host.authorize(keys[7]!.public);
      bastion.authorize(keys[0]!.public);
      const connection = reach({ agent_identity: keys[7]!.path });
      const listed = await provision('remote-exec', { inline: ['ssh-add -l | wc -l'] }, { connection, environment });
      expect(listed.lines).toContain('8');
      expect((await greet({ port: bastion.port }, environment)).lines).toContain(`hello from ${bastion.home}`);
      expect((await greet({ port: bastion.port, agent: false, timeout: '3s' }, environment)).problem).toMatch(
        /No SSH connection/,
      );
    } finally {
      await stop();
    }
  });

  test('checks whichever host key is given', async () => {
    for (const key of Object.values(host.hostKeys)) {
      expect((await greet({ password: SSH_PASSWORD, host_key: key.public })).problem).toBeUndefined();
    }
    const refused = await greet({ password: SSH_PASSWORD, host_key: bastion.hostKeys.ed25519.public, timeout: '3s' });
    expect(refused.problem).toMatch(/host key is not the expected one/);
  });

  test('through a bastion with its own key and host key', async () => {
    const key = generateKey();
    bastion.authorize(key.public);
    const settings = {
      password: SSH_PASSWORD,
      host_key: host.hostKeys.ed25519.public,
      bastion_host: '127.0.0.1',
      bastion_port: bastion.port,
      bastion_password: 'not this',
      bastion_private_key: key.private,
      bastion_host_key: bastion.hostKeys.ed25519.public,
    };
    expect((await greet(settings)).lines).toContain(`hello from ${host.home}`);
    const refused = await greet({ ...settings, bastion_host_key: settings.host_key, timeout: '3s' });
    expect(refused.problem).toMatch(/at the bastion, the host key/);
  });

  test('through an HTTP proxy that refuses the first attempt', async () => {
    const seen: string[] = [];
    const proxy = createServer().on('connect', (request, client) => {
      seen.push(`${request.url} ${request.headers['proxy-authorization']}`);
      if (seen.length === 1) return void client.end('HTTP/1.1 502 Not yet\r\n\r\n');
      const upstream = connect(host.port, '127.0.0.1').on('error', () => client.destroy());
      client.on('error', () => upstream.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const proxy_port = (proxy.address() as AddressInfo).port;
    const settings = { proxy_host: '127.0.0.1', proxy_port, proxy_user_name: 'a', proxy_user_password: 'b' };
    const { lines } = await greet({ password: SSH_PASSWORD, ...settings });
    proxy.close();
    expect(lines).toContain(`hello from ${host.home}`);
    expect(seen).toEqual(Array(2).fill(`127.0.0.1:${host.port} Basic YTpi`));
  });

  test('gives up on a closed port after the timeout', async () => {
    const { problem } = await greet({ port: await freePort(), timeout: '1s' });
    expect(problem).toBe('No SSH connection within 1 s. The last attempt failed: ECONNREFUSED.');
  });
});

describe('remote-exec', () => {
  test('runs scripts in order on a terminal, stops at a failure and leaves no script text behind', async () => {
    const folder = scratchFolder({
      a: '#!/bin/sh\ntest -t 1 && echo first > order',
      b: 'echo second >> order; exit 4',
      c: 'echo third >> order',
    });
    const { problem } = await provision('remote-exec', { scripts: ['a', 'b', 'c'] }, { folder, connection: reach() });
    expect(problem).toBe('The script ended with exit status 4.');
    expect(onHost('order')).toBe('first\nsecond\n');
    const left = readdirSync(host.home).filter((name) => name.startsWith('script '));
    expect(new Set(left.map(onHost))).toEqual(new Set(['']));
  });

  test('is interrupted', async () => {
    const { problem } = await provision(
      'remote-exec',
      { inline: ['echo started', 'sleep 600'] },
      { connection: reach(), stopAt: 'started' },
    );
    expect(problem).toBe('It was interrupted before it had finished.');
  });

  test('fails when the connection is cut', async () => {
    const { problem } = await provision(
      'remote-exec',
      { inline: ['kill -9 $PPID', 'sleep 60'] },
      { connection: reach() },
    );
    expect(problem).toMatch(/connection closed before/);
  });

  test('needs a connection', async () => {
    expect((await provision('remote-exec', { inline: ['true'] })).problem).toMatch(/needs a "connection" block/);
  });
});

describe('file', () => {
  test('uploads text and large files, to names that a shell would misread', async () => {
    const bytes = randomBytes(5_000_000);
    const options = { folder: scratchFolder({ large: bytes }), connection: reach() };
    mkdirSync(join(host.home, "it's $HOME"));
    await provision('file', { content: 'grüße\n', destination: "it's $HOME/a b" }, options);
    await provision('file', { content: '', destination: 'empty' }, options);
    await provision('file', { source: 'large', destination: join(host.home, 'copy') }, options);
    expect([onHost("it's $HOME/a b"), onHost('empty')]).toEqual(['grüße\n', '']);
    expect(readFileSync(join(host.home, 'copy')).equals(bytes)).toBe(true);
  });

  test('copies a folder whole, or its contents when the source ends in a slash', async () => {
    const folder = scratchFolder({ 'site/index': 'i', 'site/deep/page': 'p' });
    symlinkSync('index', join(folder, 'site/link'));
    for (const [source, destination] of [
      ['site', 'whole'],
      ['site/', 'contents'],
    ] as const) {
      mkdirSync(join(host.home, destination));
      expect(
        (await provision('file', { source, destination }, { folder, connection: reach() })).problem,
      ).toBeUndefined();
    }
    expect(['whole/site/deep/page', 'contents/deep/page', 'contents/link'].map(onHost)).toEqual(['p', 'p', 'i']);
  });

  test('reports a missing folder on either side', async () => {
    const options = { connection: reach() };
    expect((await provision('file', { content: 'x', destination: 'nowhere/x' }, options)).problem).toMatch(
      /nowhere: No such file/,
    );
    expect(existsSync(join(host.home, 'nowhere'))).toBe(false);
    expect((await provision('file', { source: 'absent', destination: 'x' }, options)).problem).toMatch(/ENOENT/);
  });
});

test('an apply leaves on the host what OpenTofu leaves, with a key from the tls provider', async () => {
  const project = scratchProject({
    'site/deep/page': 'page',
    'main.tf': `
      variable "tool" {}
      resource "tls_private_key" "key" { algorithm = "ED25519" }
      output "public" { value = tls_private_key.key.public_key_openssh }
      resource "terraform_data" "server" {
        for_each = toset(compact([var.tool]))
        connection {
          host        = "127.0.0.1"
          port        = ${host.port}
          user        = "${SSH_USER}"
          private_key = tls_private_key.key.private_key_pem
          script_path = "${host.home}/run-%RAND%.sh"
        }
        provisioner "remote-exec" { inline = ["mkdir \${each.key}", "cd \${each.key}", "mkdir whole contents"] }
        ${[
          ['site', 'whole'],
          ['site', 'renamed'],
          ['site/', 'contents'],
          ['site/deep/page', 'one'],
        ]
          .map(
            ([source, destination]) =>
              `provisioner "file" {\n source = "${source}"\n destination = "\${each.key}/${destination}"\n }`,
          )
          .join('\n')}
      }`,
  });
  await succeeds(project.groundplan('init'));
  await succeeds(project.groundplan('apply', '-auto-approve', '-var=tool='));
  host.authorize((await succeeds(project.groundplan('output', '-raw', 'public'))).stdout);
  await succeeds(project.groundplan('apply', '-auto-approve', '-var=tool=ours'));
  await succeeds(project.tofu('apply', '-auto-approve', '-var=tool=theirs'));
  const listing = (tool: string) => readdirSync(join(host.home, tool), { recursive: true, encoding: 'utf8' }).sort();
  expect(listing('ours')).toEqual(listing('theirs'));
  expect(listing('ours')).toEqual(
    expect.arrayContaining(['whole/site/deep/page', 'renamed/deep/page', 'contents/deep/page', 'one']),
  );
});
