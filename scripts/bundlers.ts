import { basename, join } from 'node:path';
import { root, type Part } from '../bin/lib/freshness.js';

export interface OutputFile {
  readonly path: string;
  readonly contents: string | Uint8Array;
}

export interface Bundle {
  /** Files that are opened by a fixed name. */
  readonly entries: readonly OutputFile[];
  readonly chunks: readonly OutputFile[];
}

const ESBUILD_OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  write: false,
  logLevel: 'silent',
} as const;

function split(files: readonly OutputFile[], isEntry: (name: string) => boolean): Bundle {
  return {
    entries: files.filter(({ path }) => isEntry(basename(path))),
    chunks: files.filter(({ path }) => !isEntry(basename(path))),
  };
}

/** The command line and the forked processes. Splitting keeps what they import lazily out of their start-up. */
async function bundleNode(folder: string): Promise<Bundle> {
  const { build } = await import('esbuild');
  const entryPoints = [
    { in: 'src-main/cli/main.ts', out: 'cli' },
    { in: 'src-main/workbench/engine-process.ts', out: 'engine-process' },
    { in: 'src-main/store/store-process.ts', out: 'store-process' },
  ];
  const { outputFiles } = await build({
    ...ESBUILD_OPTIONS,
    entryPoints,
    outdir: folder,
    format: 'esm',
    target: 'node22',
    splitting: true,
    packages: 'external',
  });
  return split(outputFiles, (name) => entryPoints.some(({ out }) => name === `${out}.js`));
}

/** Single CommonJS files: a sandboxed preload script can load nothing else. */
async function bundleDesktop(folder: string): Promise<Bundle> {
  const { build } = await import('esbuild');
  const options = {
    ...ESBUILD_OPTIONS,
    outdir: folder,
    outExtension: { '.js': '.cjs' },
    format: 'cjs' as const,
    target: 'node18',
    external: ['electron', 'better-sqlite3', 'fs-native-extensions'],
  };
  const main = await build({
    ...options,
    entryPoints: ['src-main/desktop/main.ts'],
    banner: { js: `'use strict';\nconst __moduleUrl = require('node:url').pathToFileURL(__filename).href;` },
    define: {
      'import.meta.url': '__moduleUrl',
      'import.meta.dirname': '__dirname',
      'import.meta.filename': '__filename',
    },
  });
  const preload = await build({ ...options, entryPoints: ['src-main/desktop/preload.ts'] });
  return { entries: [...main.outputFiles, ...preload.outputFiles], chunks: [] };
}

async function bundleRenderer(folder: string): Promise<Bundle> {
  // Under a test runner this is "test", which would select React's development build.
  process.env.NODE_ENV = 'production';
  const [{ build }, { default: react }] = await Promise.all([import('vite'), import('@vitejs/plugin-react')]);
  const result = await build({
    configFile: false,
    root: join(root, 'src-renderer'),
    base: './',
    publicDir: false,
    logLevel: 'warn',
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      write: false,
      license: { fileName: 'licences.md' },
      // Inlined assets would be data: addresses, which a strict content security policy refuses.
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      // Directives such as "use client" in packages mean nothing to a bundle for one window.
      rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
    },
  });
  const files = [result]
    .flat()
    .flatMap((bundle) => ('output' in bundle ? bundle.output : []))
    .map((file) => ({ path: join(folder, file.fileName), contents: file.type === 'chunk' ? file.code : file.source }));
  return split(files, (name) => name === 'index.html');
}

export const bundlers: Readonly<Record<Part, (folder: string) => Promise<Bundle>>> = {
  node: bundleNode,
  desktop: bundleDesktop,
  renderer: bundleRenderer,
};
