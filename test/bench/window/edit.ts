// From a key in a form to the node's new plan colour.
import type { Page } from '@playwright/test';
import { EDITED } from './aws-project.ts';
import { focusEditedField, inAwsProject } from './in-aws.ts';
import { atRest, nodeSelector } from './session.ts';
import { present, timeInput, type Lap } from './stopwatch.ts';
import { printLapHeading, printLaps } from './table.ts';

const GOAL_MS = 100;
/** Each makes a text that the provider has not been asked about. */
const KEYS = 'abcdefghijklmnopqrstuvwxyz0123456789ABCD';

export async function timeEdits(page: Page, keys = KEYS) {
  const coloured = (kind: string) => `${nodeSelector(EDITED.id)}[data-change=${kind}]`;
  const laps: Lap[] = [];
  await focusEditedField(page);
  for (const key of keys) {
    laps.push(await timeInput(page, 'keydown', present(coloured('update')), () => page.keyboard.press(key)));
    await atRest(page);
    await timeInput(page, 'keydown', present(coloured('unchanged')), () => page.keyboard.press('Backspace'));
    await atRest(page);
  }
  return laps;
}

export async function edit(words: readonly string[]) {
  const sizes = words.length > 0 ? words.map(Number) : [200, 2000];
  printLapHeading();
  for (const resources of sizes) {
    const laps = await inAwsProject(resources, (page) => timeEdits(page));
    printLaps(
      `edit to colour, ${resources.toLocaleString('en')} AWS resources`,
      laps,
      resources <= 200 ? GOAL_MS : 2 * GOAL_MS,
    );
  }
}
