// Times whole commands in Groundplan, OpenTofu and Terraform. docs/performance.md has the method and the figures.
//   npm run bench -- [--runs 3] [--vpc FOLDER] [PART_OF_A_NAME...]
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { appRoot } from '../../src-main/app-root.ts';
import { buildIfStale } from '../../bin/lib/freshness.js';
import { startProgram } from '../support/project.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startMoto } from '../support/servers.ts';
import { condaProgram, testEnvironment, toolchain } from '../support/toolchain.ts';
import { PLAN, workloads, type Workload } from './workloads.ts';

const LIMIT_SECONDS = 120;

const { values: flags, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, vpc: { type: 'string' } },
});
const gnuTime = condaProgram('time');

/** As npm installs it: without the source, which a checkout compares with its build at every start. */
function installedLauncher(): string {
  if (!buildIfStale(['node'])) process.exit(1);
  const folder = scratchFolder();
  for (const name of ['package.json', 'bin', 'dist/node'])
    cpSync(join(appRoot, name), join(folder, name), { recursive: true });
  symlinkSync(join(appRoot, 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'bin/groundplan.js');
}

const TOOLS = [
  [process.execPath, installedLauncher()],
  [toolchain.tofu],
  [condaProgram('terraform', 'terraform=1.15.5')],
];

interface Measure {
  readonly seconds: number;
  /** Of the largest single process, providers included. */
  readonly megabytes: number;
}

/** One tool in its own copy of a workload. */
class Contender {
  readonly measures: Measure[] = [];
  readonly #tool: readonly string[];
  readonly #workload: Workload;
  readonly #folder: string;
  readonly #environment: Record<string, string>;

  constructor(tool: readonly string[], workload: Workload, servers: Record<string, string>) {
    const { text, repository } = workload;
    const folder = scratchFolder(text === undefined ? {} : { 'main.tf': text });
    if (repository) cpSync(repository.folder, folder, { recursive: true });
    this.#tool = tool;
    this.#workload = workload;
    this.#folder = join(folder, repository?.root ?? '.');
    this.#environment = testEnvironment(servers);
  }

  get gaveUp(): boolean {
    return this.measures.some(({ seconds }) => seconds >= LIMIT_SECONDS);
  }

  async #run(words: readonly string[], wrapper: readonly string[] = [], more: Record<string, string> = {}) {
    const [program, ...rest] = [...wrapper, ...this.#tool, ...words];
    const env = { ...this.#environment, ...more };
    const outcome = await startProgram(program!, rest, this.#folder, env).finished;
    if (outcome.status !== 0 && outcome.signal !== 'SIGKILL') throw new Error(`${rest.join(' ')}: ${outcome.stderr}`);
    return outcome;
  }

  async init(): Promise<void> {
    await this.#run(['init']);
  }

  async measure(): Promise<void> {
    const { before = [], timed, cold } = this.#workload;
    const stale = timed[0] === 'init' ? ['.terraform', '.terraform.lock.hcl'] : ['terraform.tfstate'];
    for (const name of stale) rmSync(join(this.#folder, name), { recursive: true, force: true });
    for (const words of before) await this.#run(words);
    const report = join(scratchFolder(), 'memory');
    // Any milder signal starts a graceful stop, which can take minutes.
    const wrapper = ['timeout', '--signal=KILL', String(LIMIT_SECONDS), gnuTime, '-f', '%M', '-o', report];
    const start = performance.now();
    await this.#run(timed, wrapper, cold ? { GROUNDPLAN_CACHE_DIR: scratchFolder() } : {});
    const seconds = Math.min(LIMIT_SECONDS, (performance.now() - start) / 1000);
    this.measures.push({ seconds, megabytes: Number(readFileSync(report, 'utf8')) / 1024 });
  }

  /** What a plan would do, or what the state holds. */
  async outcome(): Promise<string> {
    if (this.#workload.timed !== PLAN) {
      const hasState = existsSync(join(this.#folder, 'terraform.tfstate'));
      return hasState ? (await this.#run(['state', 'list'])).stdout.split('\n').toSorted().join() : '';
    }
    await this.#run([...PLAN, '-out=saved']);
    const plan = JSON.parse((await this.#run(['show', '-json', 'saved'])).stdout) as {
      resource_changes: { address: string; change: { actions: string[] } }[];
    };
    return plan.resource_changes
      .map(({ address, change }) => `${address} ${change.actions.join()}`)
      .toSorted()
      .join();
  }

  median(of: keyof Measure): number {
    return this.measures.map((measure) => measure[of]).toSorted((left, right) => left - right)[
      this.measures.length >> 1
    ]!;
  }
}

function cell(contender: Contender): string {
  if (contender.gaveUp) return `over ${LIMIT_SECONDS} s`;
  return `${contender.median('seconds').toFixed(2)} s, ${contender.median('megabytes').toFixed(0)} MB`;
}

async function compare(workload: Workload): Promise<string> {
  const moto = workload.needsAws && (await startMoto());
  try {
    const contenders = TOOLS.map((tool) => new Contender(tool, workload, moto?.environment ?? {}));
    const [ours, ...peers] = contenders as [Contender, ...Contender[]];
    for (const contender of contenders) await contender.init();
    // Not counted: it fills Groundplan's caches.
    await ours.measure();
    ours.measures.pop();
    for (let run = 0; run < Number(flags.runs); run++) {
      for (const contender of contenders) if (!contender.gaveUp) await contender.measure();
    }
    const finished = contenders.filter(({ gaveUp }) => !gaveUp);
    const outcomes = new Set(await Promise.all(finished.map((contender) => contender.outcome())));
    if (outcomes.size > 1) throw new Error(`The tools disagree on "${workload.name}".`);
    const ratio = Math.min(...peers.map((peer) => peer.median('seconds'))) / ours.median('seconds');
    const verdict = `${workload.goal.toPrecision(2)}×, ${ratio >= workload.goal ? 'met' : 'missed'}`;
    return `| ${[workload.name, ...contenders.map(cell), `${ratio.toPrecision(2)}×`, verdict].join(' | ')} |`;
  } finally {
    await moto?.stop();
  }
}

console.log(`Load average at the start: ${loadavg()[0]!.toFixed(1)}\n`);
console.log(
  '| Workload | Groundplan | OpenTofu | Terraform | Speed against the faster peer | Goal |\n|---|---|---|---|---|---|',
);
for (const workload of workloads(flags.vpc)) {
  if (wanted.length === 0 || wanted.some((part) => workload.name.includes(part))) console.log(await compare(workload));
}
