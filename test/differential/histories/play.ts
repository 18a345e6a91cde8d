// Plays one history in both engines. Each step starts from one state, which either of them may have written.
import { cpSync, rmSync } from 'node:fs';
import { expect } from 'vitest';
import { optionsFrom, planIn } from '../../support/engine.ts';
import { scratchProject, succeeds, type Outcome, type ScratchProject } from '../../support/project.ts';
import { seededRandom } from '../expressions/random.ts';
import { differences, parseWithoutNewIds, planEssentials, stateEssentials } from './essentials.ts';
import { edit, randomModel, randomOptions } from './model.ts';
import { compareOrder } from './order.ts';
import { render } from './render.ts';

const STATE = 'terraform.tfstate';

export interface Tally {
  steps: number;
  refusedByBoth: number;
  /** OpenTofu met a cycle, crashed or lost a step, so there is nothing to compare with. */
  oracleFailed: number;
  failedApplies: number;
  changes: number;
  orderings: number;
}

export function emptyTally(): Tally {
  return { steps: 0, refusedByBoth: 0, oracleFailed: 0, failedApplies: 0, changes: 0, orderings: 0 };
}

function stateText(project: ScratchProject): string {
  return project.exists(STATE) ? project.read(STATE) || '{}' : '{}';
}

function agree(subject: string, found: readonly string[]): void {
  expect(found.length, `${subject}:\n${found.join('\n')}\n`).toBe(0);
}

function agreeOnSuccess(subject: string, ours: readonly string[], theirs: Outcome): void {
  const message = `${subject}:\n${ours.join('\n')}\nOpenTofu:\n${theirs.stderr}`;
  expect(ours.length === 0, message).toBe(theirs.status === 0);
}

export class Twins {
  readonly ours = scratchProject();
  readonly theirs = scratchProject();
  readonly #tally: Tally;

  constructor(tally = emptyTally()) {
    this.#tally = tally;
  }

  /** Gives both the state of one. */
  continueFrom(source: ScratchProject): void {
    const other = source === this.ours ? this.theirs : this.ours;
    if (source.exists(STATE)) cpSync(source.path(STATE), other.path(STATE));
    else rmSync(other.path(STATE), { force: true });
  }

  async step(files: Record<string, string>, options: readonly string[] = []): Promise<void> {
    const { ours, theirs } = this;
    const tally = this.#tally;
    for (const project of [ours, theirs]) project.write(files);
    await succeeds(theirs.tofu('init'));
    rmSync(ours.path('.terraform'), { recursive: true, force: true });
    for (const made of ['.terraform', '.terraform.lock.hcl']) {
      if (theirs.exists(made)) cpSync(theirs.path(made), ours.path(made), { recursive: true });
    }
    const before = stateText(theirs);
    tally.steps++;

    const [ourPlan, theirPlan] = await Promise.all([
      planIn(ours, optionsFrom(options)),
      theirs.tofu('plan', '-no-color', '-out=saved', ...options),
    ]);
    if (/Error: Cycle|OPENTOFU CRASH/.test(theirPlan.stderr)) {
      tally.oracleFailed++;
      return;
    }
    agreeOnSuccess('plan', ourPlan.errors, theirPlan);
    if (theirPlan.status !== 0) {
      tally.refusedByBoth++;
      return;
    }

    const shown = [await ourPlan.json(), (await succeeds(theirs.tofu('show', '-json', 'saved'))).stdout];
    const [ourChanges, theirChanges] = shown.map((text) => planEssentials(parseWithoutNewIds(text, before)));
    agree('plan', differences(ourChanges, theirChanges));
    tally.changes += Object.keys(theirChanges?.changes ?? {}).length;
    const order = compareOrder((await succeeds(theirs.tofu('graph', '-plan=saved'))).stdout, ourPlan.plan);
    // After a partial plan, OpenTofu's apply can lose changes that the plan shows.
    const isPartial = options.some((option) => /^-(exclude|target)=/.test(option));
    if (isPartial && order.unmatched.length > 0) {
      tally.oracleFailed++;
      return;
    }
    agree('order', [...order.unmatched.map((name) => `OpenTofu has no step ${name}`), ...order.missing]);
    tally.orderings += order.checked;

    const [ourApply, theirApply] = await Promise.all([ourPlan.apply(), theirs.tofu('apply', '-no-color', 'saved')]);
    agreeOnSuccess('apply', ourApply.errors, theirApply);
    if (theirApply.status !== 0) tally.failedApplies++;
    const [ourState, theirState] = [ours, theirs].map((project) =>
      stateEssentials(parseWithoutNewIds(stateText(project), before)),
    );
    agree('state', differences(ourState, theirState));
  }
}

export async function playHistory(seed: number, length: number, tally: Tally): Promise<void> {
  const random = seededRandom(seed);
  const model = randomModel(random);
  const twins = new Twins(tally);
  for (let step = 0; step < length; step++) {
    const options = randomOptions(random, model);
    const files = render(model);
    const before = stateText(twins.theirs);
    try {
      await twins.step(files, options);
    } catch (thrown) {
      const keep = process.env.GROUNDPLAN_FUZZ_KEEP;
      twins.theirs.write({ 'before.tfstate': before });
      if (keep) cpSync(twins.theirs.folder, `${keep}/${seed}`, { recursive: true });
      if (thrown instanceof Error)
        thrown.message = `seed ${seed}, step ${step}, options [${options.join(' ')}]: ${thrown.message}`;
      throw thrown;
    }
    twins.continueFrom(random.pick([twins.ours, twins.theirs]));
    edit(random, model);
  }
}
