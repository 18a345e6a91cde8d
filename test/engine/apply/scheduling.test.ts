import { expect, test } from 'vitest';
import type { EngineEvent } from '../../../src-main/engine/context.ts';
import { planIn } from '../../support/engine.ts';
import { scratchProject } from '../../support/project.ts';

const MANY = 'resource "terraform_data" "many" { count = 30 }';

function mostAtOnce(events: readonly EngineEvent[]): number {
  let running = 0;
  return Math.max(...events.map(({ kind }) => (running += kind === 'started' ? 1 : -1)));
}

function finished(events: readonly EngineEvent[]): string[] {
  return events.flatMap((event) =>
    event.kind === 'finished' ? `${event.activity} ${event.address.resource.name}` : [],
  );
}

test.for([
  [undefined, 10],
  [3, 3],
] as const)('with parallelism %s, %s objects are made at a time', async ([parallelism, expected]) => {
  const { events } = await (await planIn(scratchProject({ 'main.tf': MANY }))).apply({ parallelism });
  expect(mostAtOnce(events)).toBe(expected);
});

test('a stop lets running work finish, starts nothing, and stores what finished', async () => {
  const stop = new AbortController();
  const observe = ({ kind }: EngineEvent) => (kind === 'finished' ? stop.abort() : undefined);
  const planned = await planIn(scratchProject({ 'main.tf': MANY }));
  const { events, state, errors } = await planned.apply({ signal: stop.signal, observe, parallelism: 2 });
  expect(errors).toEqual([expect.stringContaining('Interrupted')]);
  expect(state.objects.size).toBe(finished(events).length);
  expect(events.filter(({ kind }) => kind === 'skipped')).toHaveLength(28);
});

test('two replaced resources can turn their dependency around, which OpenTofu calls a cycle', async () => {
  const pair = (user: string, used: string) => `
    resource "terraform_data" "${used}" { triggers_replace = "used" }
    resource "terraform_data" "${user}" { triggers_replace = terraform_data.${used}.id }
  `;
  const project = scratchProject({ 'main.tf': pair('a', 'b') });
  await (await planIn(project)).apply();
  project.write({ 'main.tf': pair('b', 'a') });
  const { events } = await (await planIn(project)).apply();
  expect(finished(events)).toEqual(['delete a', 'delete b', 'create a', 'create b']);
});
