#!/usr/bin/env node
// Everything in bin/ is plain JavaScript that an old Node can run, as it comes before the version check and the build.
import { existsSync } from 'node:fs';
import module from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildIfStale, root } from './lib/freshness.js';
import { followLauncher, handOver, suitableNode } from './lib/node-runtime.js';
import { cacheFolder } from './lib/user-folders.js';

const commandLine = process.argv.slice(2);
const node = await suitableNode();

if (node === process.execPath) await launch();
else handOver(node, [fileURLToPath(import.meta.url), ...commandLine]);

/** @returns {import('./lib/freshness.js').Part[]} */
function neededParts() {
  const command = commandLine.find((word) => !word.startsWith('-'));
  if (command === 'web') return ['node', 'renderer'];
  const opensWindow = command === undefined ? commandLine.length === 0 : existsSync(join(command, '.'));
  return opensWindow ? ['node', 'renderer', 'desktop'] : ['node'];
}

async function launch() {
  // In the packaged app it has done its job, and would turn any Electron app that we start into Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  await followLauncher();
  if (!buildIfStale(neededParts())) process.exit(1);

  module.enableCompileCache(join(cacheFolder(process.env), 'compiled'));
  /** @type {{ main: (commandLine: readonly string[]) => Promise<number> }} */
  const { main } = await import(pathToFileURL(join(root, 'dist', 'node', 'cli.js')).href);
  process.exitCode = await main(commandLine);
}
