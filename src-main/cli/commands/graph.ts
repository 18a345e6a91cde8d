import { refuseErrors } from '../../../shared/diagnostic.ts';
import type { Configuration } from '../../engine/config/model.ts';
import { stronglyConnected } from '../../engine/graph/cycles.ts';
import { buildReferenceGraph, dependenciesOf, type GraphNode } from '../../engine/graph/references.ts';
import type { Plan, Step } from '../../engine/plan/plan.ts';
import { objectKey } from '../../engine/state/state.ts';
import { defineCommand } from '../command.ts';
import { VARIABLE_FLAGS } from '../common-flags.ts';
import { integerFlag, switchFlag, textFlag, usageError } from '../flags.ts';
import { loadFolder } from '../project.ts';
import { loadPlanFile } from '../run/plan-file.ts';

const TYPES = ['plan', 'plan-refresh-only', 'plan-destroy', 'apply'];
const SHAPES: Partial<Record<GraphNode['kind'], string>> = { resource: 'box', provider: 'diamond', variable: 'note' };

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function nodeLine(id: string, shape: string): string {
  return `${quoted(`[root] ${id}`)} [label = ${quoted(id)}, shape = "${shape}"]`;
}

function edgeLine(from: string, to: string): string {
  return `${quoted(`[root] ${from}`)} -> ${quoted(`[root] ${to}`)}`;
}

function referenceLines(configuration: Configuration, drawCycles: boolean, reversed: boolean): string[] {
  const graph = buildReferenceGraph(configuration);
  if (!drawCycles) refuseErrors(graph.diagnostics);
  const groups = stronglyConnected(graph.nodes.values(), dependenciesOf);
  const groupOf = new Map(groups.flatMap((group) => group.map((node) => [node, group] as const)));
  const nodes = [...graph.nodes.values()];
  const edges = nodes.flatMap((node) =>
    [...new Set(dependenciesOf(node))].map((other) => {
      const line = reversed ? edgeLine(other.id, node.id) : edgeLine(node.id, other.id);
      return groupOf.get(node) === groupOf.get(other) ? `${line} [color = "red", penwidth = "2.0"]` : line;
    }),
  );
  return [...nodes.map(({ id, kind }) => nodeLine(id, SHAPES[kind] ?? 'ellipse')).sort(), ...edges.sort()];
}

function executionLines({ steps, changes }: Plan): string[] {
  const nameOf = (step: Step, index: number): string => {
    if (step.kind === 'evaluate') return `${step.node} (evaluate)`;
    if (step.kind === 'discard') return `${step.object} (discard)`;
    const change = step.kind === 'join' ? undefined : changes[step.change];
    if (!change) return `join ${index}`;
    return step.kind === 'make' ? objectKey(change) : `${objectKey(change)} (${step.kind})`;
  };
  const names = steps.map(nameOf);
  return [
    ...steps.map((step, index) => nodeLine(nameOf(step, index), step.kind === 'join' ? 'point' : 'box')),
    ...steps.flatMap((step, index) => step.after.map((earlier) => edgeLine(nameOf(step, index), names[earlier] ?? ''))),
  ];
}

export const command = defineCommand({
  description: 'Prints what depends on what, in the DOT language of Graphviz. An arrow points to what is waited for.',
  flags: {
    plan: textFlag('FILE', 'Show the steps of applying this saved plan.'),
    type: textFlag('TYPE', `One of ${TYPES.join(', ')}. "apply" needs -plan.`),
    'draw-cycles': switchFlag('Draw cycles in red instead of failing on them.'),
    'module-depth': integerFlag('N', '', -1),
    verbose: switchFlag(''),
    ...VARIABLE_FLAGS,
  },
  async run(input, cli) {
    const { plan, type = plan ? 'apply' : 'plan' } = input.flags;
    if (!TYPES.includes(type)) throw usageError('Invalid option', `-type is one of ${TYPES.join(', ')}.`);
    const loaded = plan
      ? await loadPlanFile(plan, input, cli)
      : { project: await loadFolder(input, cli), saved: undefined };
    refuseErrors(loaded.project.diagnostics);
    const lines =
      type === 'apply'
        ? loaded.saved && executionLines(loaded.saved.plan)
        : referenceLines(loaded.project.configuration, input.flags['draw-cycles'], type === 'plan-destroy');
    if (!lines) throw usageError('Missing option', '-type=apply needs -plan=FILE.');
    const body = lines.map((line) => `\t\t${line}\n`).join('');
    cli.terminal.print(`digraph {\n\tcompound = "true"\n\tnewrank = "true"\n\tsubgraph "root" {\n${body}\t}\n}`);
    return 0;
  },
});
