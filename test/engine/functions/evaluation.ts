// Evaluates expressions with the built-in functions, in Groundplan and in `tofu console`.
import { expect } from 'vitest';
import { hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { evaluate } from '../../../src-main/engine/evaluate/expression.ts';
import type { Scope } from '../../../src-main/engine/evaluate/scope.ts';
import { parseTypeConstraint } from '../../../src-main/engine/evaluate/type-constraint.ts';
import { builtInFunctions, type FunctionContext } from '../../../src-main/engine/functions/library.ts';
import { EPHEMERAL, withMarks } from '../../../src-main/engine/values/marks.ts';
import { printValue } from '../../../src-main/engine/values/print.ts';
import { objectValue, stringValue, unknownValue } from '../../../src-main/engine/values/value.ts';
import { scratchProject, succeeds, type ScratchProject } from '../../support/project.ts';

/** `var.string` and the rest are unknown values of these types. */
const UNKNOWN_TYPES = Object.entries({
  any: 'any',
  string: 'string',
  number: 'number',
  bool: 'bool',
  list: 'list(string)',
  set: 'set(string)',
  map: 'map(string)',
  tuple: 'tuple([string, number])',
  object: 'object({ a = string, b = number })',
});

const variables = objectValue([
  ...UNKNOWN_TYPES.map(([name, type]) => {
    const constraint = parseTypeConstraint(parseExpression(type, 'type').expression, []);
    return [name, unknownValue(constraint.type)] as const;
  }),
  ['ephemeral', withMarks(stringValue('brief'), EPHEMERAL)],
]);

export function evaluateText(source: string, context: Partial<FunctionContext> = {}) {
  const library = builtInFunctions({ folder: process.cwd(), pure: false, ...context });
  const scope: Scope = {
    resolve: () => ({ value: variables, consumed: 0 }),
    findFunction: (name) => ({ spec: library.find(name)! }),
  };
  const parsed = parseExpression(source, 'test');
  if (hasErrors(parsed.diagnostics)) throw new Error(`${source}: ${parsed.diagnostics[0]!.detail}`);
  const diagnostics: Diagnostic[] = [];
  return { value: evaluate(parsed.expression, scope, diagnostics), problem: diagnostics[0]?.detail };
}

const ERROR = 'error';

/** A console prints no type for an unknown, and nothing of a sensitive value, so these bring them out. */
function probe(source: string): string {
  const facts = 'nonsensitive(v), nonsensitive(v == null), nonsensitive(true ? null : v)';
  return `[for v in [${source}] : [v, ${facts}]][0]`;
}

/** The entries of a printed object whose keys are `case0`, `case1` and so on. */
function printedCases(printed: string): Map<number, string> {
  const entries = printed
    .trimEnd()
    .slice(0, -1)
    .split(/^ {2}"case(?=\d+" = )/m)
    .slice(1);
  return new Map(entries.map((entry) => [parseInt(entry), entry.slice(entry.indexOf('=') + 2).trimEnd()]));
}

async function askTofu(project: ScratchProject, sources: readonly (string | undefined)[]) {
  const declarations = UNKNOWN_TYPES.map(([name, type]) => `variable "${name}" { type = ${type} }\n`).join('');
  const ephemeral = 'variable "ephemeral" {\n ephemeral = true\n default = "brief"\n}\n';
  const cases = sources.map((source, index) => (source === undefined ? '' : `case${index} = ${source}\n`));
  project.write({ 'main.tf': `${declarations}${ephemeral}locals {\n all = {\n${cases.join('')}}\n}\n` });
  return printedCases((await succeeds(project.run('tofu', ['console', '-no-color'], { input: 'local.all\n' }))).stdout);
}

function askGroundplan(source: string, folder: string): string | undefined {
  if (evaluateText(source, { folder }).problem !== undefined) return ERROR;
  return printedCases(printValue(evaluateText(`{ case0 = ${probe(source)} }`, { folder }).value)).get(0);
}

/** Results, their types, marks and nullness, and whether there is an error at all, must be OpenTofu's. */
export async function expectAgreement(sources: readonly string[], project = scratchProject()): Promise<void> {
  const verdicts = await askTofu(
    project,
    sources.map((source) => `nonsensitive(can(${source}))`),
  );
  const results = await askTofu(
    project,
    sources.map((source, index) => (verdicts.get(index) === 'false' ? undefined : probe(source))),
  );
  expect(verdicts.size).toBe(sources.length);
  const brief = (printed = '') => printed.replace(/\s+/g, ' ').slice(0, 400);
  const differences = sources.flatMap((source, index) => {
    const [ours, theirs] = [askGroundplan(source, project.folder), results.get(index) ?? ERROR];
    return ours === theirs ? [] : `${source.slice(0, 400)}\n   ours: ${brief(ours)}\n   tofu: ${brief(theirs)}`;
  });
  expect(differences.join('\n')).toBe('');
}

/** One expression a line. */
export function lines(text: TemplateStringsArray): string[] {
  const written = text.raw.join('').replaceAll('\\${', '${').split('\n');
  return written.map((line) => line.trim()).filter((line) => line !== '');
}
