import { createTwoFilesPatch } from 'diff';

interface Version {
  readonly name: string;
  readonly text: string;
}

/** A unified diff, from its `---` line on. */
export function printPatch(before: Version, after: Version): string {
  const patch = createTwoFilesPatch(before.name, after.name, before.text, after.text, undefined, undefined, {
    context: 3,
  });
  return patch.slice(patch.indexOf('--- '));
}
