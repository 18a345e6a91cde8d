// Times the way from a folder to a picture, and panning and zooming in it:
//   node test/bench/diagram.ts [--stages] [FOLDER...]
// Without folders it generates projects of 2,000 resource blocks. `--stages` gives processor time and needs no browser.
import { loadavg } from 'node:os';
import { resolve } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { buildDiagram } from '../../src-main/design/diagram/diagram.ts';
import { openProject } from '../../src-main/operations/project.ts';
import { pictureOf, viewOf } from '../diagram/drawn.ts';
import { scratchProject } from '../support/project.ts';
import { scratchFolder } from '../support/scratch.ts';
import { toolchain } from '../support/toolchain.ts';
import { startWebHost } from '../support/web-host.ts';

const BLOCKS = 2000;
const TYPES = ['aws_instance', 'aws_lambda_function', 'aws_db_instance', 'aws_sqs_queue', 'aws_s3_bucket'];

let seed = 1;
const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
const addressOf = (index: number) => `${TYPES[index % TYPES.length]}.r${index}`;

function block(index: number, reads: number[], placement = '') {
  const uses = reads.map((other) => `${addressOf(other)}.id`).join(', ');
  return `resource "${TYPES[index % TYPES.length]}" "r${index}" {\n  name = "r${index}"\n  uses = [${uses}]\n${placement}}`;
}

/** Twenty networks of four subnets. Each resource reads one or two of the ten before it. */
function networks() {
  return Array.from({ length: BLOCKS }, (_, index) => {
    const [network, place] = [Math.floor(index / 100), index % 100];
    if (place === 0) return `resource "aws_vpc" "v${network}" {}`;
    if (place < 5) return `resource "aws_subnet" "s${network}_${place}" { vpc_id = aws_vpc.v${network}.id }`;
    const reads =
      place === 5 ? [] : Array.from({ length: 1 + below(2) }, () => index - 1 - below(Math.min(10, place - 5)));
    return block(index, reads, `  subnet_id = aws_subnet.s${network}_${1 + Math.floor((place - 5) / 24)}.id\n`);
  });
}

/** One connected graph without containers. Each resource reads one or two of the fifty before it. */
function tangle() {
  return Array.from({ length: BLOCKS }, (_, index) =>
    block(index, index === 0 ? [] : Array.from({ length: 1 + below(2) }, () => index - 1 - below(Math.min(50, index)))),
  );
}

async function stages(folder: string) {
  const figures: Record<string, number> = {};
  async function timed<Result>(name: string, work: () => Result | Promise<Result>) {
    const start = process.threadCpuUsage();
    const result = await work();
    const { user, system } = process.threadCpuUsage(start);
    figures[`${name} ms`] = Math.round((user + system) / 1000);
    return result;
  }
  const project = await timed('load', () => openProject({ folder, environment: {} }));
  const diagram = await timed('diagram', () => buildDiagram(project));
  const view = await timed('view', () => viewOf(diagram));
  await timed('layout', () => pictureOf(view));
  return { nodes: view.nodes.length, edges: view.edges.length, ...figures };
}

/** Sends one wheel or drag event on each frame for two seconds. */
function framesPerSecond(page: Page, gesture: 'pan' | 'zoom') {
  return page.locator('.react-flow__pane').evaluate(async (pane, chosen) => {
    const { x, y, width, height } = pane.getBoundingClientRect();
    const at = { bubbles: true, view: window, clientX: x + width / 2, clientY: y + height / 2 };
    if (chosen === 'pan') pane.dispatchEvent(new MouseEvent('mousedown', at));
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 2000; frames++) {
      const phase = (performance.now() - start) / 318;
      if (chosen === 'zoom') pane.dispatchEvent(new WheelEvent('wheel', { ...at, deltaY: 8 * Math.cos(phase) }));
      else pane.dispatchEvent(new MouseEvent('mousemove', { ...at, clientX: at.clientX + 300 * Math.sin(phase) }));
      await new Promise(requestAnimationFrame);
    }
    pane.dispatchEvent(new MouseEvent('mouseup', at));
    return frames / 2;
  }, gesture);
}

/** The window's own processor time for a frame says more than the frame rate does on a busy machine. */
async function smoothness(page: Page, gesture: 'pan' | 'zoom') {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const before = await busy();
  const rate = await framesPerSecond(page, gesture);
  return `${rate} fps, ${((((await busy()) - before) * 1000) / (2 * rate)).toFixed(1)} ms a frame`;
}

async function inWindow(folder: string) {
  const browser = await chromium.launch({
    executablePath: toolchain.chromium,
    args: ['--disable-background-networking'],
  });
  const host = await startWebHost(scratchProject(), folder);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(300_000);
    await page.goto(host.url, { waitUntil: 'commit' });
    const isDrawn = () => document.querySelector('.canvas[aria-busy=false]') && performance.now();
    const drawnAt = await (await page.waitForFunction(isDrawn, undefined, { timeout: 300_000 })).jsonValue();
    const far = {
      'far pan': await smoothness(page, 'pan'),
      'far zoom': await smoothness(page, 'zoom'),
    };
    const zoom = () => page.locator('.react-flow__viewport').evaluate((view) => new DOMMatrix(view.style.transform).a);
    while ((await zoom()) < 0.6) await page.getByRole('button', { name: 'Zoom in' }).click();
    const near = {
      'near pan': await smoothness(page, 'pan'),
      'near zoom': await smoothness(page, 'zoom'),
    };
    return { 'page load to picture ms': Math.round(Number(drawnAt)), ...far, ...near };
  } finally {
    await browser.close();
    await host.stop();
  }
}

const named = process.argv.slice(2).filter((word) => word !== '--stages');
const folders =
  named.length > 0
    ? named.map((name) => [name, resolve(name)])
    : [networks, tangle].map((make) => [make.name, scratchFolder({ 'main.tf': make().join('\n') })]);
const measure = process.argv.includes('--stages') ? stages : inWindow;
for (const [name, folder] of folders)
  console.log(name, JSON.stringify({ ...(await measure(folder!)), load: loadavg()[0] }));
