import { join, resolve } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const runsFromSource = import.meta.filename.endsWith('.ts');

/** Holds `assets/`, `dist/` and `package.json`. Every bundle lies two folders below it. */
export const appRoot: string = resolve(import.meta.dirname, runsFromSource ? '..' : '../..');

export const VERSION: string = manifest.version;

/** Holds the window's `index.html`. */
export const rendererFolder: string = join(appRoot, 'dist', 'renderer');

export const preloadScript: string = join(appRoot, 'dist', 'desktop', 'preload.cjs');

/** The scripts that a host forks: source when the host itself runs from source, bundles otherwise. */
export const processScripts = {
  engine: join(appRoot, runsFromSource ? 'src-main/workbench/engine-process.ts' : 'dist/node/engine-process.js'),
  store: join(appRoot, runsFromSource ? 'src-main/store/store-process.ts' : 'dist/node/store-process.js'),
} as const;
