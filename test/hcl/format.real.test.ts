import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFile } from '../../shared/hcl/format.ts';
import { scratchProject, succeeds } from '../support/project.ts';
import { validFile } from './generators.ts';

const OLD_SPELLINGS = [
  'variable a {\ntype="list"\n}\nvariable "b" {type=map}\nvariable "c" {type="string"}\n',
  'a="${ b }"\nc=["${d}"]\ne="${f\n?1:2}"\ng="${{\nh=1\n}}"\n',
  'a=1 # no final newline',
  '',
];

test('gives the bytes of tofu fmt', async () => {
  // OpenTofu turns a file of nothing but a byte order mark into three spaces.
  const generated = await fc.sample(
    validFile.filter((text) => text !== '\uFEFF'),
    { seed: 4, numRuns: 400 },
  );
  const texts = [...OLD_SPELLINGS, ...generated];
  const project = scratchProject(Object.fromEntries(texts.map((text, index) => [`${index}.tf`, text])));
  await succeeds(project.tofu('fmt'));
  for (const [index, text] of texts.entries()) expect(formatFile(text)).toBe(project.read(`${index}.tf`));
});

test('never turns a valid file into a broken one, or drops a label', () => {
  expect(formatFile('a = "${(b)\n+ (c)}"\n')).toBe('a = ((b)\n+ (c))\n');
  expect(formatFile('a "b$c" {}\n')).toBe('a "b$c" {}\n');
});
