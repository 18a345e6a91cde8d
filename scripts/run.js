// Starts a task of tasks.ts on a Node that is new enough for it, whichever Node npm itself uses.
import { fileURLToPath } from 'node:url';
import { handOver, suitableNode, TYPESCRIPT_FLAGS } from '../bin/lib/node-runtime.js';

// npm runs "prepare" to build a package that it takes from Git, and also after any install in a checkout.
// A checkout builds when it is first used.
if (process.argv[2] === 'prepare' && process.env.INIT_CWD?.startsWith(process.cwd())) process.exit();

const tasks = fileURLToPath(new URL('tasks.ts', import.meta.url));
await handOver(await suitableNode(), [...TYPESCRIPT_FLAGS, tasks, ...process.argv.slice(2)]);
