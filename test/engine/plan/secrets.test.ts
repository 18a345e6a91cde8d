import { expect, test } from 'vitest';
import { markedPaths, SENSITIVE } from '../../../src-main/engine/values/marks.ts';
import { printPath } from '../../../src-main/engine/values/path.ts';
import { planIn } from '../../support/engine.ts';
import { scratchProject } from '../../support/project.ts';

test('an ignored argument keeps its sensitivity when the resource is replaced', async () => {
  const text = (input: string, version: number) => `resource "terraform_data" "a" {
    input            = ${input}
    triggers_replace = ${version}
    lifecycle { ignore_changes = [input] }
  }`;
  const project = scratchProject({ 'main.tf': text('"plain"', 1) });
  await (await planIn(project)).apply();
  project.write({ 'main.tf': text('sensitive("secret")', 2) });
  const { plan } = await planIn(project);
  expect(plan.changes.flatMap(({ after }) => markedPaths(after, SENSITIVE)).map(printPath)).toEqual(['input']);
});
