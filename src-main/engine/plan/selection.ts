// Which part of the configuration -target and -exclude leave in a plan.
import {
  blockOf,
  pathOf,
  printBlock,
  printModuleInstance,
  printModulePath,
  SINGLE,
  targetContains,
  type InstanceAddress,
  type TargetAddress,
} from '../../../shared/address/instance.ts';
import { groupBy } from '../../../shared/collections.ts';
import { reachable } from '../graph/cycles.ts';
import type { GraphNode, NodeOf, ReferenceGraph } from '../graph/node.ts';
import { dependenciesOf, dependentsIn } from '../graph/references.ts';
import type { Upstream } from '../graph/upstream.ts';
import { providerNode } from '../run/provider-instances.ts';
import type { StoredObject } from '../state/state.ts';
import type { PlanOptions } from './plan.ts';

export interface Selection {
  readonly nodes: ReadonlySet<GraphNode>;
  /** Whether an instance of a selected resource, or an object without a block, is planned. */
  includes(address: InstanceAddress, node?: GraphNode): boolean;
}

export function isPartial({ targets, excludes }: PlanOptions): boolean {
  return targets.length + excludes.length > 0;
}

function anyContains(targets: readonly TargetAddress[], address: InstanceAddress): boolean {
  return targets.some((target) => targetContains(target, address));
}

export function isNamed({ targets, excludes }: PlanOptions, address: InstanceAddress): boolean {
  return targets.length > 0 ? anyContains(targets, address) : !anyContains(excludes, address);
}

function withoutKeys({ module, resource }: TargetAddress): TargetAddress {
  return { module: module.map(({ call }) => ({ call, key: SINGLE })), resource, key: SINGLE };
}

function blockAddress({ module, resource }: NodeOf<'resource'>): InstanceAddress {
  return { module: module.path.map((call) => ({ call, key: SINGLE })), resource: resource.address, key: SINGLE };
}

export function isRootOutput(node: GraphNode): node is NodeOf<'output'> {
  return node.kind === 'output' && !node.module.origin;
}

export function select(
  graph: ReferenceGraph,
  upstream: Upstream,
  options: PlanOptions,
  objects: readonly StoredObject[],
): Selection {
  const all = [...graph.nodes.values()];
  if (!isPartial(options)) return { nodes: new Set(all), includes: () => true };
  const { targets, excludes } = options;
  const resources = all.filter((node) => node.kind === 'resource');
  const named = (targets.length > 0 ? targets : excludes).map(withoutKeys);
  const touched = new Set<GraphNode>(resources.filter((node) => anyContains(named, blockAddress(node))));

  let chosen: readonly GraphNode[] = [...touched];
  if (targets.length === 0) {
    const dependents = dependentsIn(graph);
    const dropped = reachable([...touched].flatMap(dependents), dependents);
    chosen = resources.filter((node) => !dropped.has(node) && !anyContains(excludes, blockAddress(node)));
  }
  const providers = objects
    .filter(({ address }) => isNamed(options, address))
    .flatMap(({ provider }) => providerNode(graph, provider) ?? []);
  const needed = reachable([...chosen, ...providers], dependenciesOf);
  const isSettled = (output: GraphNode): boolean => {
    const sources = upstream.resourcesOf(output).flatMap((id) => graph.nodes.get(id) ?? []);
    return sources.length > 0 && sources.every((source) => needed.has(source));
  };
  return {
    nodes: reachable([...needed, ...all.filter(isRootOutput).filter(isSettled)], dependenciesOf),
    includes: (address, node) => (node !== undefined && !touched.has(node)) || isNamed(options, address),
  };
}

/** Two instances of one module never depend on each other. */
export function canDependOn(from: InstanceAddress, to: InstanceAddress): boolean {
  const isSameModule = printModulePath(pathOf(from.module)) === printModulePath(pathOf(to.module));
  return !isSameModule || printModuleInstance(from.module) === printModuleInstance(to.module);
}

/** In a destroy both turn around: a target takes with it what needs it, and an exclusion keeps what it needs. */
export function selectToDestroy(options: PlanOptions, objects: readonly StoredObject[]): readonly StoredObject[] {
  if (!isPartial(options)) return objects;
  const { targets, excludes } = options;
  const blockId = ({ address }: StoredObject): string => printBlock(blockOf(address));
  if (targets.length === 0) {
    const byBlock = groupBy(objects, blockId);
    const needs = ({ address, dependencies }: StoredObject): readonly StoredObject[] =>
      dependencies.flatMap((id) => byBlock.get(id) ?? []).filter((other) => canDependOn(address, other.address));
    const kept = reachable(
      objects.filter(({ address }) => anyContains(excludes, address)),
      needs,
    );
    return objects.filter((object) => !kept.has(object));
  }
  const users = groupBy(
    objects.flatMap((object) => object.dependencies.map((id) => ({ id, object }))),
    ({ id }) => id,
  );
  const neededBy = (object: StoredObject): readonly StoredObject[] =>
    (users.get(blockId(object)) ?? [])
      .map((user) => user.object)
      .filter((other) => canDependOn(other.address, object.address));
  return [
    ...reachable(
      objects.filter(({ address }) => anyContains(targets, address)),
      neededBy,
    ),
  ];
}
