// From a configuration to its diagram. It needs no provider, state or network, and goes on past errors.
import {
  inModule,
  pathOf,
  printModulePath,
  printResource,
  type TargetAddress,
} from '../../../shared/address/instance.ts';
import type { Diagnostic, SourceRange } from '../../../shared/diagnostic.ts';
import { append, groupBy } from '../../../shared/collections.ts';
import type { Diagram, DiagramNode } from '../../../shared/diagram/model.ts';
import { modulesOf } from '../../engine/config/load.ts';
import type { Configuration } from '../../engine/config/model.ts';
import type { EvaluationContext } from '../../engine/evaluate/evaluation.ts';
import { evaluateOffline } from '../../engine/evaluate/offline.ts';
import { buildReferenceGraph } from '../../engine/graph/references.ts';
import { harmlessArguments } from './facts.ts';
import { describeNode } from './nodes.ts';
import { traceEdges } from './trace.ts';

function problemFinder(diagnostics: readonly Diagnostic[]): (range: SourceRange | undefined) => string | undefined {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const byFile = groupBy(errors, ({ range }) => range?.file);
  return (block) =>
    block &&
    byFile.get(block.file)?.find(({ range }) => range && range.start >= block.start && range.start <= block.end)
      ?.summary;
}

/** For each block, the addresses that `moved` blocks say it had. */
function formerAddresses(configuration: Configuration): Map<string, string[]> {
  const former = new Map<string, string[]>();
  for (const { path, module } of modulesOf(configuration)) {
    const blockAt = (target: TargetAddress): string => {
      const home = printModulePath([...path, ...pathOf(target.module)]);
      return target.resource ? inModule(home, printResource(target.resource)) : home;
    };
    for (const { from, to } of module.moves) append(former, blockAt(to), blockAt(from));
  }
  return former;
}

export async function buildDiagram(context: Omit<EvaluationContext, 'providers'>): Promise<Diagram> {
  const { configuration } = context;
  const graph = buildReferenceGraph(configuration);
  const offline = await evaluateOffline(context, harmlessArguments);
  const problemIn = problemFinder([...configuration.diagnostics, ...graph.diagnostics]);
  const former = formerAddresses(configuration);
  const nodes = new Map<string, DiagramNode>();
  for (const declaration of graph.nodes.values()) {
    const node = describeNode(declaration, offline, configuration);
    if (!node) continue;
    const { range } = declaration;
    // A module that is not installed says so itself.
    const isOnlyMissing = node.missing && declaration.kind === 'call' && !declaration.call.block.broken;
    const problem = isOnlyMissing ? undefined : problemIn(range);
    nodes.set(node.address, { ...node, range, problem, movedFrom: former.get(node.address) });
  }
  return { nodes: [...nodes.values()], edges: traceEdges(graph, configuration) };
}
