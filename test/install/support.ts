import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratchProject, succeeds, type Outcome, type ScratchProject } from '../support/project.ts';
import type { Files } from '../support/scratch.ts';

export const LOCK = '.terraform.lock.hcl';

/** A configuration that requires these providers, given as source and constraint. */
export function requiring(providers: Record<string, string>): Files {
  const lines = Object.entries(providers).map(
    ([source, version]) =>
      `    ${source.split('/').at(-1)} = { source = "${source}", version = "${version || '>= 0.0.1'}" }\n`,
  );
  return { 'main.tf': `terraform {\n  required_providers {\n${lines.join('')}  }\n}\n` };
}

/** Runs one command with each tool, in a project of its own. */
export async function withBoth(files: Files, environment: Record<string, string>, ...words: string[]) {
  const [ours, theirs] = [scratchProject(files, environment), scratchProject(files, environment)];
  const [outcome] = await Promise.all([succeeds(ours.groundplan(...words)), succeeds(theirs.tofu(...words))]);
  return { ours, theirs, outcome };
}

export async function fails(running: Promise<Outcome>, reason: string | RegExp): Promise<string> {
  const { status, stdout, stderr } = await running;
  expect(stderr).toMatch(reason);
  expect(status).toBe(1);
  return stdout + stderr;
}

/** Everything below a folder of the project. */
export function contentsOf(project: ScratchProject, folder: string): string[] {
  return project.exists(folder) ? readdirSync(project.path(folder), { recursive: true, encoding: 'utf8' }).sort() : [];
}

export function installedFolder(project: ScratchProject, path: string): string {
  const version = project.path(join('.terraform/providers', path));
  return realpathSync(
    join(
      version,
      readdirSync(version).find((name) => !name.endsWith('.lock'))!,
    ),
  );
}
