// What a window costs over time: memory after many edits, and processor time while nothing happens.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { childrenOf } from '../../support/children.ts';
import { EDITED } from './aws-project.ts';
import { focusEditedField, inAwsProject } from './in-aws.ts';
import { atRest, nodeSelector } from './session.ts';
import { printHeading, printRow } from './table.ts';

const IDLE_SECONDS = 10;
/** Linux counts a process's time in hundredths of a second. */
const MS_PER_TICK = 10;

/** Each edit is a new text that the engine takes in, and every other one changes the node's colour. */
async function makeEdits(page: Page, from: number, to: number) {
  const field = page.locator(`[data-argument=${EDITED.argument}] textarea`);
  const original = await field.inputValue();
  for (let edit = from; edit < to; edit++) {
    const isOriginal = edit % 2 === 1;
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(isOriginal ? original : `edit ${edit}`);
    const coloured = `${nodeSelector(EDITED.id)}[data-change=${isOriginal ? 'unchanged' : 'update'}]`;
    await page.waitForFunction((selector) => document.querySelector(selector) !== null, coloured);
  }
  await atRest(page);
}

async function memoryOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  await sleep(1000);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  return [`${(usedSize / 2 ** 20).toFixed(1)} MB`, String(nodes), String(jsEventListeners)];
}

function processorMs(ids: readonly number[]) {
  const ticks = ids.map((id) => {
    const fields = readFileSync(`/proc/${id}/stat`, 'utf8').split(') ')[1]!.split(' ');
    return Number(fields[11]) + Number(fields[12]);
  });
  return ticks.reduce((sum, part) => sum + part, 0) * MS_PER_TICK;
}

async function printIdleTimes(page: Page, hostId: number) {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const engines = childrenOf(hostId, 'engine-process');
  const groups = Object.entries({
    Page: processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id),
    'Host and store': [hostId, ...childrenOf(hostId, 'store-process')],
    Engine: engines,
    Provider: engines.flatMap((engine) => childrenOf(engine, 'provider')),
  });
  const before = groups.map(([, ids]) => processorMs(ids));
  await sleep(IDLE_SECONDS * 1000);
  printHeading('Idle', ...groups.map(([name]) => name));
  const used = groups.map(([, ids], index) =>
    ids.length === 0 ? 'not running' : `${processorMs(ids) - before[index]!} ms`,
  );
  printRow(`processor time in ${IDLE_SECONDS} s`, ...used);
}

export async function rest() {
  await inAwsProject(200, async (page, { hostId }) => {
    await focusEditedField(page);
    printHeading('Edits', "The page's heap", 'Elements', 'Listeners');
    await makeEdits(page, 0, 100);
    printRow('100', ...(await memoryOf(page)));
    await makeEdits(page, 100, 1000);
    printRow('1,000', ...(await memoryOf(page)));
    // Leaves the field, whose cursor blinks, and lets the collectors finish.
    await page.keyboard.press('Enter');
    await sleep(IDLE_SECONDS * 1000);
    await printIdleTimes(page, hostId);
  });
}
