// Gives stored objects the addresses that the configuration now has for them.
import {
  printInstance,
  printModuleInstance,
  printResource,
  sameKey,
  SINGLE,
  type InstanceAddress,
  type InstanceKey,
} from '../../../shared/address/instance.ts';
import { groupBy } from '../../../shared/collections.ts';
import { error, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Configuration, ModuleNode, Repetition } from '../config/model.ts';
import { passedInPlaceOf } from '../config/provider-wiring.ts';
import { stronglyConnected } from '../graph/cycles.ts';
import type { StoredObject } from '../state/state.ts';
import {
  destination,
  follows,
  matches,
  moveRules,
  namesOf,
  printPattern,
  startsWith,
  type MoveRule,
  type Pattern,
} from './move-pattern.ts';
import { NameIndex, type Names } from './name-index.ts';

/** The objects of one instance: the current one and any deposed ones. */
interface Occupant {
  readonly origin: InstanceAddress;
  address: InstanceAddress;
  readonly objects: readonly StoredObject[];
}

export interface Moves {
  readonly objects: readonly StoredObject[];
  /** By the printed address after the move. */
  readonly previous: ReadonlyMap<string, InstanceAddress>;
  readonly diagnostics: readonly Diagnostic[];
}

const FIRST: InstanceKey = { kind: 'count', index: 0 };

function blocked(from: string, to: string): Diagnostic {
  const detail = `${from} cannot move to ${to}, because the state has an object there already. Both keep their addresses, so ${from} is going to be destroyed.`;
  return warning('Unresolved address change', detail);
}

/** When `count` comes or goes, the only instance and the first one are the same object. */
function impliedKey(key: InstanceKey, { kind }: Repetition): InstanceKey {
  if (kind === 'count') return key.kind === 'single' ? FIRST : key;
  return kind !== 'for_each' && sameKey(key, FIRST) ? SINGLE : key;
}

/** The very same object if nothing is implied. */
function impliedAddress(address: InstanceAddress, root: ModuleNode, rules: readonly MoveRule[]): InstanceAddress {
  const isSpokenOf = (depth: number): boolean => {
    const written: Pattern = [
      ...address.module.map(({ call, key }) => ({ name: call, key })),
      { name: address.resource },
    ];
    const subject = written
      .slice(0, depth + 1)
      .map((segment, index) => (index === depth ? { name: segment.name } : segment));
    return rules.some(({ from, to }) =>
      [from, to].some((end) => end.length === subject.length && startsWith(subject, end)),
    );
  };
  const keyAt = (depth: number, key: InstanceKey, repetition: Repetition | undefined): InstanceKey => {
    const implied = repetition ? impliedKey(key, repetition) : key;
    return implied === key || isSpokenOf(depth) ? key : implied;
  };
  let node: ModuleNode | undefined = root;
  const module = address.module.map(({ call, key }, depth) => {
    const repetition = node?.module.calls.get(call)?.repetition;
    node = node?.children.get(call);
    return { call, key: keyAt(depth, key, repetition) };
  });
  const resource = node?.module.resources.get(printResource(address.resource));
  const key = keyAt(module.length, address.key, resource?.repetition);
  const isSame = key === address.key && module.every((step, depth) => step.key === address.module[depth]?.key);
  return isSame ? address : { ...address, module, key };
}

/** What has to be empty for an object to arrive. Each instance of a module, and of those inside it, moves by itself. */
function placeOf(address: InstanceAddress, { to }: MoveRule): string {
  const last = to.at(-1);
  if (typeof last?.name === 'string') return printModuleInstance(address.module);
  return printInstance(last?.key ? address : { ...address, key: SINGLE });
}

function applyRule(rule: MoveRule, index: NameIndex<Occupant>, diagnostics: Diagnostic[]): void {
  const occupants = index.near(namesOf(rule.from), namesOf(rule.to));
  const moving = occupants.filter(({ address }) => matches(rule.from, address));
  if (moving.length === 0) return;
  const there = occupants.filter(({ address }) => matches(rule.to, address) && !matches(rule.from, address));
  const taken = new Set(there.map(({ address }) => placeOf(address, rule)));
  for (const occupant of moving) {
    const address = destination(rule, occupant.address);
    const place = placeOf(address, rule);
    if (taken.has(place)) diagnostics.push(blocked(printInstance(occupant.address), place));
    else {
      occupant.address = address;
      index.add(namesOf(address), occupant);
    }
  }
}

/** For each place: the rules with an end near it, in the order in which they are written. */
function indexRules(rules: readonly MoveRule[]): (...places: readonly Names[]) => MoveRule[] {
  const index = new NameIndex<number>();
  for (const [position, { from, to }] of rules.entries())
    for (const end of [from, to]) index.add(namesOf(end), position);
  return (...places) =>
    index
      .near(...places)
      .toSorted((left, right) => left - right)
      .flatMap((position) => rules[position] ?? []);
}

function orderedRules(rules: readonly MoveRule[], diagnostics: Diagnostic[]): readonly MoveRule[] {
  const rulesNear = indexRules(rules);
  const groups = stronglyConnected(rules, (rule) =>
    rulesNear(namesOf(rule.from), namesOf(rule.to)).filter((other) => other !== rule && follows(rule, other)),
  );
  for (const group of groups.filter(({ length }) => length > 1)) {
    const chain = group
      .map(({ from, to }) => `${printPattern(from)} → ${printPattern(to)}`)
      .toSorted()
      .join(', ');
    diagnostics.push(
      error(
        'Cycle in moved blocks',
        `These moves lead in a loop, so there is no final address: ${chain}.`,
        group[0]?.range,
      ),
    );
  }
  return groups.filter(({ length }) => length === 1).flat();
}

export function applyMoves(configuration: Configuration, stored: Iterable<StoredObject>): Moves {
  const diagnostics: Diagnostic[] = [];
  const rules = moveRules(configuration);
  const rewired = [...stored].map((object) => {
    const provider = passedInPlaceOf(object.provider, configuration);
    return provider ? { ...object, provider } : object;
  });
  const staysPut = ({ address }: StoredObject): boolean => impliedAddress(address, configuration.root, []) === address;
  if (rules.length === 0 && rewired.every(staysPut)) return { objects: rewired, previous: new Map(), diagnostics };

  const byInstance = groupBy(rewired, ({ address }) => printInstance(address));
  const occupants = [...byInstance.values()].flatMap((objects): Occupant[] =>
    objects.slice(0, 1).map(({ address }) => ({ origin: address, address, objects })),
  );

  const taken = new Set(byInstance.keys());
  const rulesNear = indexRules(rules);
  for (const occupant of occupants) {
    const near = rulesNear(namesOf(occupant.address));
    const implied = impliedAddress(occupant.address, configuration.root, near);
    if (implied === occupant.address) continue;
    const [from, to] = [printInstance(occupant.address), printInstance(implied)];
    // A written move counts for more than a guess that would take the object out of its reach.
    if (near.some((rule) => matches(rule.from, occupant.address) && !matches(rule.from, implied))) continue;
    if (taken.has(to)) diagnostics.push(blocked(from, to));
    else occupant.address = implied;
    taken.add(to);
  }
  const index = new NameIndex<Occupant>();
  for (const occupant of occupants) index.add(namesOf(occupant.address), occupant);
  for (const rule of orderedRules(rules, diagnostics)) applyRule(rule, index, diagnostics);

  const moved = occupants.filter(
    ({ origin, address }) => origin !== address && printInstance(origin) !== printInstance(address),
  );
  return {
    objects: occupants.flatMap(({ address, objects }) =>
      objects.map((object) => (object.address === address ? object : { ...object, address })),
    ),
    previous: new Map(moved.map(({ origin, address }) => [printInstance(address), origin])),
    diagnostics,
  };
}
