// Times the window in a real browser: `node test/bench/window.ts PART [WORDS...]`. docs/performance.md has the method.
import { edit } from './window/edit.ts';

const PARTS = { edit };

const [name = '', ...words] = process.argv.slice(2);
if (!Object.hasOwn(PARTS, name)) throw new Error(`Name one of these parts: ${Object.keys(PARTS).join(', ')}.`);
await PARTS[name](words);
