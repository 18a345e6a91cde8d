// Puts batches of cases to `tofu console` and to Groundplan, and boils each difference down to its smallest part.
import { parseExpression } from '../../../shared/hcl/parse.ts';
import { childrenOf, traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../shared/hcl/tree.ts';
import { printValue } from '../../../src-main/engine/values/print.ts';
import { scratchProject, type ScratchProject } from '../../support/project.ts';
import type { Declaration } from './generate.ts';
import { isKnownDifference } from './known-differences.ts';
import { FAILS, declaredValue, ourAnswer, probe, scopeIn, typeText } from './ours.ts';
import { FILES, VARIABLES } from './vocabulary.ts';

export interface Difference {
  readonly source: string;
  readonly ours: string;
  readonly theirs: string;
}

export interface Comparison {
  readonly differences: Difference[];
  /** Cases in which both agreed on a value, as opposed to an error. */
  readonly values: number;
  /** Cases on which OpenTofu crashes, or which are known differences. */
  readonly excused: number;
}

const SEPARATOR = '"-- next --"';

const CRASHES = 'crash';
const STALL_MILLISECONDS = 60_000;

/** A line on which OpenTofu panics or never ends is answered with `CRASHES`, and the rest is asked again. */
async function askConsole(project: ScratchProject, lines: readonly string[]): Promise<string[]> {
  if (lines.length === 0) return [];
  const { child, finished } = project.start('tofu', ['console', '-no-color']);
  const watchdog = setTimeout(() => child.kill('SIGKILL'), STALL_MILLISECONDS);
  child.stdout.on('data', () => watchdog.refresh());
  child.stdin.end(lines.map((line) => `${line}\n${SEPARATOR}\n`).join(''));
  const { status, signal, stdout, stderr } = await finished;
  clearTimeout(watchdog);
  const replies = stdout.split(`\n${SEPARATOR}\n`).slice(0, -1);
  if (status === 0) return replies;
  if (signal === null && !/panic/i.test(stderr)) throw new Error(`tofu refused ${lines[replies.length]}\n${stderr}`);
  return [...replies, CRASHES, ...(await askConsole(project, lines.slice(replies.length + 1)))];
}

/** For each pair of lines, the type and the printed value. */
async function askTypesAndValues(
  project: ScratchProject,
  expressions: readonly string[],
  shown: (text: string) => string,
) {
  const replies = await askConsole(
    project,
    expressions.flatMap((text) => [`type(${text})`, shown(text)]),
  );
  return new Map(
    expressions.map((text, index) => [text, `${replies[2 * index]!.replace(/[\s,]/g, '')}\n${replies[2 * index + 1]}`]),
  );
}

function closedParts(text: string): string[] {
  const isClosed = (node: Expression) => traversalsIn(node).every(({ root }) => root === 'var');
  const visit = (node: Expression): string[] => {
    const own = text.slice(node.range.start, node.range.end);
    const standsAlone = isClosed(node) && node.kind !== 'bare-key' && own !== 'var';
    const children = node.kind === 'splat' ? [node.source] : childrenOf(node);
    return [...(standsAlone ? [own] : []), ...children.flatMap(visit)];
  };
  return visit(parseExpression(text, 'generated').expression);
}

export function expressionComparer() {
  const declarations = Object.entries(VARIABLES).map(([name, variable]) => {
    const settings = [
      `type = ${variable.type}`,
      variable.default && `default = ${variable.default}`,
      variable.flag && `${variable.flag} = true`,
    ];
    return `variable "${name}" {\n${settings.filter(Boolean).join('\n')}\n}\n`;
  });
  const project = scratchProject({ ...FILES, 'main.tf': declarations.join('') });
  const scope = scopeIn(project.folder);

  /** `console` stops at its first error, so `can` first sorts out the expressions that fail. */
  async function answers(expressions: readonly string[]): Promise<Difference[]> {
    const verdicts = await askConsole(
      project,
      expressions.map((text) => `try(can(${text}), false)`),
    );
    const theirs = await askTypesAndValues(
      project,
      expressions.filter((_, index) => !['false', CRASHES].includes(verdicts[index]!)),
      probe,
    );
    return expressions.map((source, index) => ({
      source,
      ours: ourAnswer(source, scope),
      theirs: verdicts[index] === CRASHES ? CRASHES : (theirs.get(source) ?? FAILS),
    }));
  }

  async function isExcused(difference: Difference): Promise<boolean> {
    const input = `${difference.source}\n`;
    const message =
      difference.theirs === FAILS ? (await project.run('tofu', ['console', '-no-color'], { input })).stderr : '';
    return difference.theirs.split('\n').includes(CRASHES) || isKnownDifference(difference, message);
  }

  return async function compare(expressions: readonly string[]): Promise<Comparison> {
    const all = await answers(expressions);
    const values = all.filter(({ ours, theirs }) => ours === theirs && ours !== FAILS).length;
    const suspects = all.filter(({ ours, theirs }) => ours !== theirs);
    if (suspects.length === 0) return { differences: [], values, excused: 0 };

    const parts = await answers([...new Set(suspects.flatMap(({ source }) => closedParts(source)))]);
    const differing = parts
      .filter(({ ours, theirs }) => ours !== theirs)
      .sort((a, b) => a.source.length - b.source.length);
    const smallest = new Set(
      suspects.map((whole) => differing.find((part) => whole.source.includes(part.source)) ?? whole),
    );
    const differences: Difference[] = [];
    for (const difference of smallest) if (!(await isExcused(difference))) differences.push(difference);
    return { differences, values, excused: smallest.size - differences.length };
  };
}

interface PlanMessage {
  readonly diagnostic?: { readonly severity: string; readonly range: { readonly start: { readonly line: number } } };
}

/** Each case is one line in the configuration and the same line in the variables file. */
export async function compareDeclarations(declarations: readonly Declaration[]): Promise<Comparison> {
  const project = scratchProject();
  const refused = new Set<number>();
  const file = (line: (declaration: Declaration, index: number) => string) =>
    declarations.map((declaration, index) => (refused.has(index) ? '\n' : `${line(declaration, index)}\n`)).join('');
  // Wrong types are reported before wrong values.
  for (let before = -1; refused.size > before;) {
    before = refused.size;
    project.write({
      'main.tf': file(({ type }, index) => `variable "v${index}" { type = ${type} }`),
      'terraform.tfvars': file(({ value }, index) => `v${index} = ${value}`),
    });
    const { stdout, stderr } = await project.tofu('plan', '-json');
    if (/panic|crash/i.test(stderr)) return compareInHalves(declarations);
    for (const { diagnostic } of stdout
      .trim()
      .split('\n')
      .map((line): PlanMessage => JSON.parse(line))) {
      if (diagnostic?.severity === 'error') refused.add(diagnostic.range.start.line - 1);
    }
  }
  const names = declarations.flatMap((_, index) => (refused.has(index) ? [] : `var.v${index}`));
  const theirs = await askTypesAndValues(project, names, (name) => name);

  const all = declarations.map(({ type, value }, index) => {
    const ours = declaredValue(type, value);
    return {
      source: `${type} = ${value}`,
      ours: ours ? `${typeText(ours.type)}\n${printValue(ours)}` : FAILS,
      theirs: theirs.get(`var.v${index}`) ?? FAILS,
    };
  });
  const differences = all.filter((answer) => answer.ours !== answer.theirs);
  return {
    differences,
    values: all.filter((answer) => answer.ours === answer.theirs && answer.ours !== FAILS).length,
    excused: 0,
  };
}

/** Narrows down which case crashes OpenTofu. */
async function compareInHalves(declarations: readonly Declaration[]): Promise<Comparison> {
  if (declarations.length === 1) return { differences: [], values: 0, excused: 1 };
  const middle = declarations.length >> 1;
  return combined([
    await compareDeclarations(declarations.slice(0, middle)),
    await compareDeclarations(declarations.slice(middle)),
  ]);
}

export function combined(comparisons: readonly Comparison[]): Comparison {
  return {
    differences: comparisons.flatMap(({ differences }) => differences),
    values: comparisons.reduce((sum, { values }) => sum + values, 0),
    excused: comparisons.reduce((sum, { excused }) => sum + excused, 0),
  };
}
