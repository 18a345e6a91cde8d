// From a keystroke's arrival in the engine to the edited node's colour, and to the whole preview: `node test/bench/live-plan.ts [RESOURCES...]`.
// The project is applied, has 50 `random_integer` resources in each file, and each of them reads the one before it.
import { dispatch } from '../../shared/api/channel.ts';
import type { PlanView } from '../../shared/api/plan.ts';
import { storeChannels, storeOver } from '../../src-main/store/channels.ts';
import { openDatabase } from '../../src-main/store/database.ts';
import { storeHandlers } from '../../src-main/store/handlers.ts';
import { openWorkbench } from '../../src-main/workbench/workbench.ts';
import { scratchProject, succeeds } from '../support/project.ts';

const PER_FILE = 50;
const KEYSTROKES = 21;

function fileText(file: number, lastMax = 100): string {
  const blocks = Array.from({ length: PER_FILE }, (_, index) => {
    const keepers = index === 0 ? '' : `  keepers = { before = random_integer.r${file}_${index - 1}.id }\n`;
    const max = index === PER_FILE - 1 ? lastMax : 100;
    return `resource "random_integer" "r${file}_${index}" {\n  min = 1\n  max = ${max}\n${keepers}}\n`;
  });
  return blocks.join('\n');
}

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]!.toFixed(0);

async function measure(resources: number) {
  const files = Array.from({ length: resources / PER_FILE }, (_, file) => [`${file}.tf`, fileText(file)]);
  const project = scratchProject(Object.fromEntries(files));
  await succeeds(project.groundplan('init'));
  await succeeds(project.groundplan('apply', '-auto-approve'));

  const handlers = storeHandlers(openDatabase(project.path('bench.db')));
  const store = storeOver((channel, request) => dispatch(storeChannels, handlers, channel, request));
  await store('setTrust', { folder: project.folder, trusted: true });
  let coloured: number | undefined;
  let onPlan: (view: PlanView) => void;
  const nextPlan = () =>
    new Promise<PlanView>((resolve) => (onPlan = (view) => view.status !== 'planning' && resolve(view)));
  const opened = nextPlan();
  const workbench = await openWorkbench({
    ...project,
    store,
    emit(event, payload) {
      const sent = JSON.stringify(payload);
      if (event !== 'plan') return;
      const view = JSON.parse(sent) as PlanView;
      if (view.objects.some(({ kind, outdated }) => kind === 'replace' && !outdated)) coloured ??= performance.now();
      onPlan(view);
    },
  });
  await opened;

  const { base } = await workbench.handlers.readDocument({ file: '0.tf' });
  const [node, wall, processor]: [number[], number[], number[]] = [[], [], []];
  for (let stroke = 1; stroke <= KEYSTROKES; stroke++) {
    const [planned, began, used] = [nextPlan(), performance.now(), process.cpuUsage()];
    coloured = undefined;
    await workbench.handlers.typeText({ file: '0.tf', text: fileText(0, 100 + stroke), base });
    const { objects } = await planned;
    const { user, system } = process.cpuUsage(used);
    node.push(coloured! - began);
    wall.push(performance.now() - began);
    processor.push((user + system) / 1000);
    const replaced = objects.filter(({ kind }) => kind === 'replace');
    if (objects.length !== resources || replaced.length !== 1) throw new Error('The preview is wrong.');
  }
  console.log(
    `${resources} resources: node ${median(node)} ms, all ${median(wall)} ms (${median(processor)} ms of the engine's processor time)`,
  );
  await workbench.close();
}

const sizes = process.argv.slice(2).map(Number);
for (const resources of sizes.length > 0 ? sizes : [50, 200, 1000]) await measure(resources);
