// Which nodes may have another value in one revision of a configuration than in the one before.
import { printBlock } from '../../../shared/address/instance.ts';
import { callsIn } from '../../../shared/hcl/traversals.ts';
import type { Body, Expression } from '../../../shared/hcl/tree.ts';
import { modulesOf, textAt } from '../config/load.ts';
import type { Configuration, Module } from '../config/model.ts';
import { isOverrideFile } from '../config/module-files.ts';
import { readsOutside } from '../functions/library.ts';
import { reachable } from './cycles.ts';
import type { GraphNode } from './node.ts';
import { buildReferenceGraph, dependentsIn } from './references.ts';

function textsOutsideNodes(configuration: Configuration, module: Module): (string | undefined)[] {
  const refactorings = [...module.moves, ...module.removals, ...module.imports].map(({ block }) => block);
  // The required providers decide whose functions are called.
  const settings = [...module.providerMeta.values(), ...module.requiredProviders.values()];
  return [
    ...[...refactorings, ...settings].map(({ range }) => textAt(configuration, range)),
    ...module.providerMeta.keys(),
    ...module.requiredProviders.keys(),
    ...module.files.filter(({ name }) => isOverrideFile(name)).map(({ text }) => text),
  ];
}

/** What bears on resources without being part of a node that they depend on. */
function textBetweenNodes(configuration: Configuration): string {
  const modules = modulesOf(configuration);
  const parts = modules
    .map(({ path, module }) => ({ path, texts: textsOutsideNodes(configuration, module) }))
    .filter(({ texts }) => texts.length > 0);
  // A call's `count` gives its objects new keys, which may bring them within reach of a move out of the module.
  const hasMoves = modules.some(({ module }) => module.moves.length > 0);
  const repetitions = hasMoves ? modules.map(({ origin }) => origin?.call.repetition.kind) : [];
  return JSON.stringify([parts, repetitions]);
}

function expressionReadsOutside(expression: Expression): boolean {
  return callsIn(expression).some(({ name }) => readsOutside(name));
}

const bodiesThatReadOutside = new WeakMap<Body, boolean>();

function bodyReadsOutside(body: Body): boolean {
  const found =
    bodiesThatReadOutside.get(body) ??
    (body.attributes.some(({ expression }) => expressionReadsOutside(expression)) ||
      body.blocks.some((block) => bodyReadsOutside(block.body)));
  bodiesThatReadOutside.set(body, found);
  return found;
}

function nodeReadsOutside(node: GraphNode): boolean {
  switch (node.kind) {
    case 'local':
      return expressionReadsOutside(node.local.expression);
    case 'resource':
      return bodyReadsOutside(node.resource.block.body);
    case 'variable':
      return bodyReadsOutside(node.variable.block.body);
    case 'output':
      return bodyReadsOutside(node.output.block.body);
    case 'check':
      return bodyReadsOutside(node.check.block.body);
    case 'call':
      return bodyReadsOutside(node.call.block.body);
    case 'provider':
      return node.config !== undefined && bodyReadsOutside(node.config.block.body);
    case 'call-end':
      return false;
  }
}

function hasSameEdges(old: GraphNode, node: GraphNode): boolean {
  return old.edges.length === node.edges.length && old.edges.every(({ to }, at) => to.id === node.edges[at]?.to.id);
}

/** `edited` names nodes that have changed for another reason. Undefined when any node may have changed. */
export function changedNodes(
  before: Configuration,
  after: Configuration,
  edited: readonly string[],
): ReadonlySet<GraphNode> | undefined {
  const overridesReadOutside = [...after.files.values()].some(
    ({ name, body }) => isOverrideFile(name) && bodyReadsOutside(body),
  );
  if (overridesReadOutside || textBetweenNodes(before) !== textBetweenNodes(after)) return undefined;

  const [earlier, graph] = [buildReferenceGraph(before), buildReferenceGraph(after)];
  const isSame = (node: GraphNode): boolean => {
    const old = earlier.nodes.get(node.id);
    if (old?.module.module.folder !== node.module.module.folder || !hasSameEdges(old, node)) return false;
    if (nodeReadsOutside(node)) return false;
    // Blocks of a file that has not changed keep their identity.
    return old.range === node.range || textAt(before, old.range) === textAt(after, node.range);
  };
  const importedFromOutside = after.root.module.imports
    .filter(({ id, to, forEach }) => [id, to, forEach].some((part) => part && expressionReadsOutside(part)))
    .map(({ target }) => printBlock(target));
  const named = [...edited, ...importedFromOutside].flatMap((id) => graph.nodes.get(id) ?? []);
  return reachable([...named, ...[...graph.nodes.values()].filter((node) => !isSame(node))], dependentsIn(graph));
}
