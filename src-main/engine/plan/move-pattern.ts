// The two ends of a `moved` block, as patterns over absolute addresses.
import {
  printKey,
  printResource,
  sameKey,
  sameResource,
  type InstanceAddress,
  type InstanceKey,
  type ModulePath,
  type ResourceAddress,
  type TargetAddress,
} from '../../../shared/address/instance.ts';
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { modulesOf } from '../config/load.ts';
import type { Configuration, ModuleNode } from '../config/model.ts';
import type { Names } from './name-index.ts';

export interface Segment {
  /** A module call's name, or the resource at the end. */
  readonly name: string | ResourceAddress;
  /** Missing when any key matches. */
  readonly key?: InstanceKey;
}

export type Pattern = readonly Segment[];

export interface MoveRule {
  /** The module that holds the block. The rule applies in each of its instances. */
  readonly home: ModuleNode;
  readonly from: Pattern;
  readonly to: Pattern;
  readonly range: SourceRange;
}

function segmentsOf({ module, resource, key }: TargetAddress): Pattern {
  const calls = module.map((step): Segment => ({ name: step.call, key: step.key }));
  return resource ? [...calls, { name: resource, key }] : calls;
}

function patternOf(home: ModulePath, target: TargetAddress, movesAllInstances: boolean): Pattern {
  const segments = [...home.map((name): Segment => ({ name })), ...segmentsOf(target)];
  return segments.map((segment, index) =>
    movesAllInstances && index === segments.length - 1 ? { name: segment.name } : segment,
  );
}

export function moveRules(configuration: Configuration): MoveRule[] {
  return modulesOf(configuration).flatMap((home) =>
    home.module.moves.map(({ from, to, range }) => {
      // A key on either end makes the block speak of one instance on both.
      const all = [from, to].every((end) => segmentsOf(end).at(-1)?.key?.kind === 'single');
      return { home, from: patternOf(home.path, from, all), to: patternOf(home.path, to, all), range };
    }),
  );
}

function printName({ name }: Segment): string {
  return typeof name === 'string' ? `module.${name}` : printResource(name);
}

export function namesOf(place: Pattern | InstanceAddress): Names {
  return ('resource' in place ? segmentsOf(place) : place).map(printName);
}

export function printPattern(pattern: Pattern): string {
  return pattern.map((segment) => printName(segment) + (segment.key ? printKey(segment.key) : '')).join('.');
}

function overlap(left: Segment, right: Segment | undefined): boolean {
  if (!right || printName(left) !== printName(right)) return false;
  return !left.key || !right.key || sameKey(left.key, right.key);
}

/** Whether `inner` can name the same thing as `outer`, or something inside it. */
export function startsWith(inner: Pattern, outer: Pattern): boolean {
  return outer.every((segment, index) => overlap(segment, inner[index]));
}

/** The number of names and keys that a pattern fixes at its end: more means further inside. */
function depthOf(pattern: Pattern): number {
  return pattern.length * 2 + (pattern.at(-1)?.key ? 1 : 0);
}

function isInside(inner: Pattern, outer: Pattern): boolean {
  return depthOf(inner) > depthOf(outer) && startsWith(inner, outer);
}

/** Whether `rule` has to be applied after `other`. */
export function follows(rule: MoveRule, other: MoveRule): boolean {
  if (depthOf(rule.from) === depthOf(other.to) && startsWith(rule.from, other.to)) return true;
  if (isInside(rule.from, other.to) || isInside(rule.to, other.to)) return true;
  // When only a module's key changes, the moves inside it fit both ends. They then come second.
  const onlyRekeys =
    rule.from.length === rule.to.length &&
    startsWith(
      rule.from.map(({ name }) => ({ name })),
      rule.to,
    );
  if (onlyRekeys && rule.home.path.length < other.home.path.length) return false;
  return isInside(other.from, rule.from) || isInside(other.to, rule.from);
}

export function matches(pattern: Pattern, address: InstanceAddress): boolean {
  const { module, resource, key } = address;
  return pattern.every(({ name, key: wanted }, depth) => {
    const step = module[depth];
    const isNamed =
      typeof name === 'string' ? step?.call === name : depth === module.length && sameResource(name, resource);
    return isNamed && (!wanted || sameKey(wanted, step?.key ?? key));
  });
}

/** Where a rule takes an address that `matches` its start. */
export function destination(rule: MoveRule, address: InstanceAddress): InstanceAddress {
  const old = segmentsOf(address);
  const homeDepth = rule.home.path.length;
  const whole = [...old.slice(0, homeDepth), ...rule.to.slice(homeDepth)];
  const keptKey = old[rule.from.length - 1]?.key ?? address.key;
  const segments = [...whole, ...old.slice(rule.from.length)].map(({ name, key }) => ({ name, key: key ?? keptKey }));
  const module = segments.flatMap(({ name, key }) => (typeof name === 'string' ? [{ call: name, key }] : []));
  const last = segments.at(-1);
  const resource = last && typeof last.name !== 'string' ? last.name : address.resource;
  return { module, resource, key: last?.key ?? address.key };
}
