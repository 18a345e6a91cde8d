import { randomInt } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ProvisionerRun, ProvisionerType } from '../engine/context.ts';
import { attributeSchema, blockSchema } from '../engine/provider/schema.ts';
import { STRING, listType } from '../engine/values/type.ts';
import { listArgument, requireExactlyOne, textArgument } from './arguments.ts';
import { readConnection, validateConnection } from './connection.ts';
import { reportingFailure } from './output.ts';
import type { RemoteHost } from './ssh/remote-host.ts';

const SOURCES = ['inline', 'script', 'scripts'];

function filled(texts: readonly (string | undefined)[], argument: string): string[] {
  return texts.map((text) => {
    if (!text) throw new Error(`"${argument}" holds a null or an empty string.`);
    return text;
  });
}

/** All are read before connecting, so that a missing file does not leave a host half set up. */
async function readScripts({ config, folder }: ProvisionerRun): Promise<Buffer[]> {
  const [problem] = requireExactlyOne('remote-exec', config, SOURCES);
  if (problem) throw new Error(problem.detail);
  const inline = listArgument(config, 'inline');
  if (inline) return [Buffer.from(`${filled(inline, 'inline').join('\n')}\n`)];
  const scripts = listArgument(config, 'scripts');
  const paths = scripts ? filled(scripts, 'scripts') : filled([textArgument(config, 'script')], 'script');
  return Promise.all(paths.map((path) => readFile(resolve(folder, path))));
}

async function runScript(
  script: Buffer,
  pattern: string,
  host: RemoteHost,
  print: ProvisionerRun['print'],
): Promise<void> {
  const path = pattern.replaceAll('%RAND%', String(randomInt(2 ** 31)));
  const isUnix = host.platform === 'unix';
  const needsShebang = isUnix && script.toString('latin1', 0, 2) !== '#!';
  await host.writeFile(path, needsShebang ? Buffer.concat([Buffer.from('#!/bin/sh\n'), script]) : script, 0o700);
  const program = host.quote(path.includes('/') || !isUnix ? path : `./${path}`);
  try {
    await host.run(isUnix ? `chmod 700 ${program} && exec ${program}` : program, print);
  } finally {
    // Scripts often hold secrets. The script itself may have cut the connection, which is no reason to fail.
    await host.writeFile(path, Buffer.alloc(0), 0o700).catch(() => undefined);
  }
}

async function provision(run: ProvisionerRun): Promise<void> {
  const connection = readConnection(run.connection, run.environment);
  const scripts = await readScripts(run);
  const { withRemoteHost } = await import('./ssh/remote-host.ts');
  await withRemoteHost(connection, run, async (host) => {
    for (const script of scripts) await runScript(script, connection.scriptPath, host, run.print);
  });
}

export const remoteExec: ProvisionerType = {
  schema: blockSchema({
    inline: attributeSchema(listType(STRING), { optional: true }),
    script: attributeSchema(STRING, { optional: true }),
    scripts: attributeSchema(listType(STRING), { optional: true }),
  }),
  validate: (config, connection) => [
    ...requireExactlyOne('remote-exec', config, SOURCES),
    ...validateConnection(connection),
  ],
  run: (run) => reportingFailure('remote-exec', run.signal, () => provision(run)),
};
