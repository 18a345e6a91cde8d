// Keys, selections and drags at rest, during previews and during an apply; the palette's search; the largest form.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { EDITED } from './aws-project.ts';
import { focusEditedField, inAwsProject } from './in-aws.ts';
import { atRest, goTo, nodeSelector } from './session.ts';
import { present, timeInput, type Lap } from './stopwatch.ts';
import { printLapHeading, printLaps } from './table.ts';

const TWO_FRAMES_MS = 2000 / 60;
const SAMPLES = 40;
/** Between two inputs, as a quick person makes them. */
const PAUSE_MS = 70;
const NEIGHBOUR = 'aws_sns_topic.svc0_api';
const QUERIES = ['s3 bucket', 'lambda', 'ec2 instance', 'route53 rec', 'iam role'];
const LARGEST_FORMS = ['aws_wafv2_web_acl', 'aws_quicksight_dashboard', 'aws_db_instance'];

async function sampled(count: number, once: (index: number) => Promise<Lap>) {
  const laps: Lap[] = [];
  for (let index = 0; index < count; index++) {
    laps.push(await once(index));
    await sleep(PAUSE_MS);
  }
  return laps;
}

async function centreOf(page: Page, id: string) {
  const { x, y, width, height } = (await page.locator(nodeSelector(id)).boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

/** Each key starts a preview, so the later keys come while one is running. */
async function typeInto(page: Page, textExpression: string) {
  const before = await page.evaluate<number>(`${textExpression}.length`);
  return sampled(SAMPLES, (index) =>
    timeInput(page, 'keydown', `${textExpression}.length > ${before + index}`, () => page.keyboard.press('x')),
  );
}

async function typeInForm(page: Page) {
  await focusEditedField(page);
  return typeInto(page, 'document.activeElement.value');
}

async function typeInCode(page: Page) {
  await page.locator('.code-pane .cm-line', { hasText: 'Where events go' }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.type(' #');
  return typeInto(page, 'getSelection().anchorNode.parentElement.closest(".cm-line").textContent');
}

async function select(page: Page) {
  const places = [await centreOf(page, NEIGHBOUR), await centreOf(page, EDITED.id)];
  return sampled(SAMPLES, async (index) => {
    const selected = `${nodeSelector(index % 2 === 0 ? NEIGHBOUR : EDITED.id)}[data-emphasis=selected]`;
    await page.mouse.move(...places[index % 2]!);
    // The button stays down for a moment, as a finger's does.
    await page.mouse.down();
    await sleep(PAUSE_MS);
    return timeInput(page, 'pointerup', present(selected), () => page.mouse.up());
  });
}

async function drag(page: Page) {
  const [x, y] = await centreOf(page, EDITED.id);
  const place = `${present(nodeSelector(EDITED.id))}.parentElement.style.transform`;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 10, y);
  await sleep(PAUSE_MS);
  const laps = await sampled(SAMPLES, async (index) => {
    const moved = `${place} !== ${JSON.stringify(await page.evaluate(place))}`;
    return timeInput(page, 'pointermove', moved, () => page.mouse.move(x + 10, y + (index % 2 === 0 ? 30 : 0)));
  });
  await page.mouse.up();
  return laps;
}

async function searchPalette(page: Page) {
  const search = page.locator('.palette input');
  const laps: Lap[] = [];
  for (const query of QUERIES) {
    await search.fill('');
    // React sets the attribute when it draws the list.
    const shown = (length: number) => present(`.palette input[value="${query.slice(0, length)}"]`);
    const press = (index: number) =>
      timeInput(page, 'keydown', shown(index + 1), () => page.keyboard.press(query[index]!));
    laps.push(...(await sampled(query.length, press)));
  }
  await search.fill('');
  return laps;
}

async function openForms(page: Page, type: string) {
  const id = `${type}.large`;
  const form = `${present('.inspector-heading p')}?.textContent.startsWith("${type} ") && ${present('.form-picker')}`;
  await goTo(page, id);
  const place = await centreOf(page, id);
  return sampled(SAMPLES / 4, async () => {
    await page.locator('.react-flow').press('Escape');
    await page.locator('.form').waitFor({ state: 'hidden' });
    await page.mouse.move(...place);
    await page.mouse.down();
    await sleep(PAUSE_MS);
    return timeInput(page, 'pointerup', form, () => page.mouse.up());
  });
}

async function startApply(page: Page) {
  await page.getByRole('button', { name: 'Review and apply…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Apply', exact: true }).click();
  await page.locator('.run-progress').waitFor();
}

function progressOf(page: Page) {
  return page.locator('.run-progress progress').getAttribute('value');
}

const MANY_MORE = `resource "aws_ssm_parameter" "many" {
  count = 1500
  name  = "/many/\${count.index}"
  type  = "String"
  value = "one"
}
`;

export async function input([size = '200']: readonly string[]) {
  await inAwsProject(Number(size), async (page, { project }) => {
    printLapHeading();
    printLaps('selection', await select(page), TWO_FRAMES_MS);
    printLaps('drag', await drag(page), TWO_FRAMES_MS);
    printLaps('key in a form, during previews', await typeInForm(page), TWO_FRAMES_MS);
    printLaps('key in the code, during previews', await typeInCode(page), TWO_FRAMES_MS);
    printLaps('palette search', await searchPalette(page), 50);

    project.write({ 'more.tf': LARGEST_FORMS.map((type) => `resource "${type}" "large" {}\n`).join('') });
    await page.getByRole('tab', { name: 'more.tf' }).waitFor();
    await atRest(page);
    for (const type of LARGEST_FORMS) printLaps(`open the form of \`${type}\``, await openForms(page, type), 200);

    project.write({ 'more.tf': MANY_MORE });
    await page.locator('.preview-counts', { hasText: '1500 create' }).waitFor();
    await goTo(page, EDITED.id);
    await startApply(page);
    for (const [action, time] of Object.entries({ selection: select, drag, 'key in a form': typeInForm })) {
      const before = await progressOf(page);
      const laps = await time(page);
      printLaps(
        `${action}, during an apply (${before} to ${await progressOf(page)} objects done)`,
        laps,
        TWO_FRAMES_MS,
      );
    }
  });
}
