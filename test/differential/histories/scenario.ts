// Histories written by hand.
import { expect } from 'vitest';
import { emptyTally, Twins } from './play.ts';

/** The text of `main.tf`, or files by name. */
export type Source = string | Record<string, string>;
export type Step = readonly [source: Source, ...options: string[]];

export const data = (name: string, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`;

export function filesOf(source: Source): Record<string, string> {
  return typeof source === 'string' ? { 'main.tf': source } : source;
}

/** Every step must succeed in both engines, with the same plan, order and state. */
export async function playScenario(steps: readonly Step[]): Promise<void> {
  const tally = emptyTally();
  const twins = new Twins(tally);
  for (const [source, ...options] of steps) {
    await twins.step(filesOf(source), options);
    twins.continueFrom(twins.ours);
  }
  expect(tally).toMatchObject({ refusedByBoth: 0, oracleFailed: 0, failedApplies: 0 });
}
