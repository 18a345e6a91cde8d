import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the run its own temporary folder, as Vitest ends its workers before they can clean up. */
export default function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'gp-'));
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
