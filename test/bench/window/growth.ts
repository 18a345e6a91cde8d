// The processor time of each stage from a folder to a picture, for ten times the blocks. It needs no browser.
import { buildDiagram } from '../../../src-main/design/diagram/diagram.ts';
import { openProject } from '../../../src-main/operations/project.ts';
import { pictureOf, viewOf } from '../../diagram/drawn.ts';
import { generatedFolder, SHAPES } from './diagram-projects.ts';
import { percentile } from './stopwatch.ts';
import { ms, printHeading, printRow, verdict } from './table.ts';

const RUNS = 3;
const MOST_GROWTH = 12;

async function stages(folder: string) {
  const times: number[] = [];
  async function timed<Result>(work: () => Result | Promise<Result>) {
    const start = process.threadCpuUsage();
    const result = await work();
    const { user, system } = process.threadCpuUsage(start);
    times.push((user + system) / 1000);
    return result;
  }
  const project = await timed(() => openProject({ folder, environment: {} }));
  const diagram = await timed(() => buildDiagram(project));
  const view = await timed(() => viewOf(diagram));
  await timed(() => pictureOf(view));
  return [...times, times.reduce((sum, time) => sum + time)];
}

async function medianStages(folder: string) {
  const runs: number[][] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await stages(folder));
  const medianOf = (stage: number) =>
    percentile(
      runs.map((times) => times[stage]!),
      0.5,
    );
  return runs[0]!.map((_, stage) => medianOf(stage));
}

export async function growth() {
  printHeading('Project', 'Load', 'Diagram', 'View', 'Layout', 'All', 'Growth', 'Goal');
  for (const shape of Object.keys(SHAPES)) {
    const small = await medianStages(generatedFolder(shape, 1000));
    printRow(`1,000 blocks, ${shape}`, ...small.map(ms), '', '');
    const large = await medianStages(generatedFolder(shape, 10_000));
    const factor = large.at(-1)! / small.at(-1)!;
    const judged = verdict(`${MOST_GROWTH}×`, factor <= MOST_GROWTH);
    printRow(`10,000 blocks, ${shape}`, ...large.map(ms), `${factor.toFixed(1)}×`, judged);
  }
}
