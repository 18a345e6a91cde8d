import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { root } from '../bin/lib/freshness.js';

/** The largest that macOS shows. electron-builder makes the other sizes and formats from it. */
const PIXELS = 1024;

export async function drawIcon(): Promise<void> {
  await initWasm(readFileSync(new URL(import.meta.resolve('@resvg/resvg-wasm/index_bg.wasm'))));
  const icon = new Resvg(readFileSync(join(root, 'assets', 'icon.svg')), { fitTo: { mode: 'width', value: PIXELS } });
  writeFileSync(join(root, 'dist', 'icon.png'), icon.render().asPng());
}
