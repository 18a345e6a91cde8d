// Whether `moved` and `removed` blocks agree with the rest of the configuration.
import {
  pathOf,
  printResource,
  printTarget,
  sameKey,
  sameResource,
  type InstanceAddress,
  type ModulePath,
} from '../../../shared/address/instance.ts';
import { error, type Diagnostic } from '../../../shared/diagnostic.ts';
import { modulesOf } from '../config/load.ts';
import type { Configuration, Removal } from '../config/model.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import type { ModuleInstance } from '../evaluate/module-instance.ts';
import { callId, nodeId } from '../graph/ids.ts';
import type { ReferenceGraph } from '../graph/node.ts';
import { moveRules, printPattern, type MoveRule, type Pattern } from './move-pattern.ts';

function isDeclared([segment, ...rest]: Pattern, module: ModuleInstance): boolean {
  if (!segment) return true;
  const { name, key } = segment;
  if (typeof name !== 'string') {
    const printed = printResource(name);
    return key
      ? (module.expansions.get(printed)?.some((repeat) => sameKey(repeat.key, key)) ?? false)
      : module.node.module.resources.has(printed);
  }
  if (!key) return module.node.module.calls.has(name);
  const child = module.child(name, key);
  return child !== undefined && isDeclared(rest, child);
}

/** Needs the instances, so it comes after the walk. */
export function checkMoves(evaluation: Evaluation): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const bySource = new Map<string, MoveRule>();
  const byDestination = new Map<string, MoveRule>();
  for (const rule of moveRules(evaluation.context.configuration)) {
    const [from, to] = [printPattern(rule.from), printPattern(rule.to)];
    const refuse = (summary: string, detail: string): void => {
      diagnostics.push(error(summary, detail, rule.range));
    };
    const keyOf = (pattern: Pattern): string => `${printPattern(pattern)} ${pattern.at(-1)?.key ? 'one' : 'all'}`;
    const [sameSource, sameDestination] = [bySource.get(keyOf(rule.from)), byDestination.get(keyOf(rule.to))];
    const relative = rule.from.slice(rule.home.path.length);
    if (from === to) {
      refuse('Redundant moved block', `It moves ${from} to the address that it has.`);
    } else if (evaluation.instancesOf(rule.home).some((module) => isDeclared(relative, module))) {
      refuse(
        'Moved object still exists',
        `This block moves ${from} to ${to}, but the configuration still declares ${from}.`,
      );
    } else if (sameSource && printPattern(sameSource.to) !== to) {
      refuse('Ambiguous moved blocks', `${from} moves both to ${printPattern(sameSource.to)} and to ${to}.`);
    } else if (sameDestination && printPattern(sameDestination.from) !== from) {
      refuse('Ambiguous moved blocks', `Both ${printPattern(sameDestination.from)} and ${from} move to ${to}.`);
    }
    bySource.set(keyOf(rule.from), rule);
    byDestination.set(keyOf(rule.to), rule);
  }
  return diagnostics;
}

export interface PlacedRemoval extends Removal {
  /** The module that is removed, or that held the removed resource. */
  readonly path: ModulePath;
}

export function removalsOf(configuration: Configuration): readonly PlacedRemoval[] {
  return modulesOf(configuration).flatMap(({ path, module }) =>
    module.removals.map((removal) => ({ ...removal, path: [...path, ...pathOf(removal.from.module)] })),
  );
}

export function removalFor(removals: readonly PlacedRemoval[], address: InstanceAddress): PlacedRemoval | undefined {
  return removals.findLast(({ path, from: { resource } }) => {
    const isInside = path.every((call, depth) => address.module[depth]?.call === call);
    return (
      isInside && (!resource || (path.length === address.module.length && sameResource(resource, address.resource)))
    );
  });
}

export function checkRemovals(removals: readonly PlacedRemoval[], graph: ReferenceGraph): Diagnostic[] {
  return removals
    .filter(({ path, from }) =>
      graph.nodes.has(from.resource ? nodeId(path, printResource(from.resource)) : callId(path)),
    )
    .map(({ from, range }) =>
      error(
        'Removed object still exists',
        `This block removes ${printTarget(from)}, but the configuration still declares it.`,
        range,
      ),
    );
}
