// Starts a task of tasks.ts on a Node that is new enough for it, whichever Node npm itself uses.
import { fileURLToPath } from 'node:url';
import { handOver, suitableNode, TYPESCRIPT_FLAGS } from '../bin/lib/node-runtime.js';

const tasks = fileURLToPath(new URL('tasks.ts', import.meta.url));
handOver(await suitableNode(), [...TYPESCRIPT_FLAGS, tasks, ...process.argv.slice(2)]);
