import type { Page } from '@playwright/test';
import type { ScratchProject } from '../../support/project.ts';
import { startMoto } from '../../support/servers.ts';
import { appliedAwsProject, EDITED } from './aws-project.ts';
import { goTo, inWindow, trust } from './session.ts';

/** Opens an applied AWS project, waits for its preview, and selects the block that the benchmarks edit. */
export async function inAwsProject<Result>(
  resources: number,
  work: (page: Page, around: { project: ScratchProject; hostId: number }) => Promise<Result>,
) {
  const moto = await startMoto();
  try {
    const project = await appliedAwsProject(resources, moto.environment);
    return await inWindow(project, project.folder, async (page, hostId) => {
      await trust(page);
      await page.locator('.preview-counts', { hasText: 'No changes' }).waitFor();
      await goTo(page, EDITED.id);
      return work(page, { project, hostId });
    });
  } finally {
    await moto.stop();
  }
}

export async function focusEditedField(page: Page) {
  await page.locator(`[data-argument=${EDITED.argument}] textarea`).click();
  await page.keyboard.press('End');
}
