// A module that is called once for each region or account would be a wall of boxes. Its calls become one stack.
import { groupBy } from '../../collections.ts';
import { TERRAGRUNT_UNIT, type DiagramNode } from '../model.ts';
import type { ViewOptions } from './view.ts';

const MANY_CLOSED_MODULES = 20;
const MANY_TWINS = 4;

/** For each closed call that is stacked under another, the first call with the same source. */
export function findTwins(closedCalls: readonly DiagramNode[], options: ViewOptions): Map<string, string> {
  const twins = new Map<string, string>();
  if (closedCalls.length <= MANY_CLOSED_MODULES) return twins;
  const { opened, revealed, unfolded } = options;
  const isPlain = ({ address, facts, problem, type }: DiagramNode): boolean =>
    facts.length > 0 &&
    problem === undefined &&
    type !== TERRAGRUNT_UNIT &&
    !opened.has(address) &&
    !revealed.has(address);
  // The facts of a call are its source and version.
  const groups = groupBy(closedCalls.filter(isPlain), ({ module, facts }) => JSON.stringify([module, facts]));
  for (const [first, ...others] of groups.values()) {
    if (!first || others.length + 1 < MANY_TWINS || unfolded.has(first.address)) continue;
    for (const { address } of others) twins.set(address, first.address);
  }
  return twins;
}

/** Among what a node stands for, the calls that are stacked under it. */
export function twinsIn(block: DiagramNode, inside: readonly DiagramNode[]): DiagramNode[] {
  return inside.filter(({ kind, module }) => kind === 'module' && module === block.module);
}

/** What the names begin with, up to the end of a word. */
export function sharedName([first = '', ...others]: readonly string[]): string {
  const words = first.split(/(?=[_-])/);
  const isShared = (count: number): boolean => others.every((name) => name.startsWith(words.slice(0, count).join('')));
  const count = words.findLastIndex((_, index) => isShared(index + 1)) + 1;
  return count === 0 ? `${first}, …` : `${words.slice(0, count).join('')}…`;
}
