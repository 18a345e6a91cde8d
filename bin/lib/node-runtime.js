import { join } from 'node:path';

/** @type {readonly NodeJS.Signals[]} */
const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const LIFELINE_VARIABLE = 'GROUNDPLAN_LAUNCHER_FD';
const ECHO_MILLISECONDS = 500;
/** What the packages need, by major version. The same as `engines` in package.json. */
const OLDEST_MINORS = new Map([
  [22, 22],
  [24, 15],
]);

/** Node 22 runs TypeScript only when asked. */
export const TYPESCRIPT_FLAGS = ['--experimental-strip-types', '--disable-warning=ExperimentalWarning'];

/**
 * This Node if it is new enough, or else one from conda-forge. Exits when there is none.
 * @returns {Promise<string>} the path of the program
 */
export async function suitableNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 24 || minor >= (OLDEST_MINORS.get(major) ?? Infinity)) return process.execPath;

  const problem = `Groundplan needs Node 22.22 or a later 22, or 24.15 or later, and this is Node ${process.versions.node}.`;
  const { condaEnvironment } = await import('./install-once.js');
  try {
    const folder = condaEnvironment(
      'node',
      ['nodejs>=24.15,<25'],
      `${problem} Fetching Node 24 from conda-forge, once.`,
    );
    return join(folder, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  } catch (thrown) {
    console.error(`${problem} Install Node 24 from https://nodejs.org and run this again.`);
    if (thrown instanceof Error) console.error(thrown.message);
    return process.exit(1);
  }
}

/**
 * Runs a script on another Node in this process's stead: signals go to it, and its end becomes ours.
 * The script calls `followLauncher`.
 * @param {string} node
 * @param {readonly string[]} nodeArguments
 */
export async function handOver(node, nodeArguments) {
  const { spawn } = await import('node:child_process');
  const child = spawn(node, nodeArguments, {
    stdio: ['inherit', 'inherit', 'inherit', 'pipe'],
    env: { ...process.env, [LIFELINE_VARIABLE]: '3' },
  });
  // Windows has no signals to pass: `kill` would end an apply at once. Its console tells the child itself.
  for (const signal of PASSED_SIGNALS) process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  child.on('exit', (status, signal) => {
    if (signal === null) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

/** Makes a process that `handOver` started behave as one with its launcher. Does nothing in any other process. */
export async function followLauncher() {
  const lifeline = process.env[LIFELINE_VARIABLE];
  if (lifeline === undefined) return;
  delete process.env[LIFELINE_VARIABLE];

  // SIGKILL cannot be passed on, but it closes the launcher's end of this pipe.
  const { Socket } = await import('node:net');
  new Socket({ fd: Number(lifeline) })
    .on('close', () => process.kill(process.pid, 'SIGKILL'))
    .resume()
    .unref();
  dropSignalEchoes();
}

/** Ctrl-C reaches us twice, from the terminal and from the launcher, and a second interrupt would abandon an apply. */
function dropSignalEchoes() {
  /** @type {Map<string | symbol, number>} */
  const lastSeen = new Map(PASSED_SIGNALS.map((signal) => [signal, -Infinity]));
  /** @type {NodeJS.EventEmitter} */
  const events = process;
  const emit = events.emit.bind(events);

  events.emit = (event, ...details) => {
    const previous = lastSeen.get(event);
    if (previous !== undefined) {
      if (performance.now() - previous < ECHO_MILLISECONDS) return true;
      lastSeen.set(event, performance.now());
    }
    return emit(event, ...details);
  };
}
