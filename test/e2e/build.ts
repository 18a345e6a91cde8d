import { buildIfStale } from '../../bin/lib/freshness.js';

/** Once for the run, so that no test spends its time limit on it. */
export default function build() {
  if (!buildIfStale(['node', 'renderer'])) throw new Error('The build failed.');
}
