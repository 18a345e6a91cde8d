// The one or two values that a node shows. Only attributes that assets/knowledge names are read, and never marked ones.
import { knowledgeOf } from '../../../shared/diagram/knowledge.ts';
import { attributeOf, elementsOf } from '../../engine/values/inspect.ts';
import { deepMarks, NO_MARKS } from '../../engine/values/marks.ts';
import { printNumber } from '../../engine/values/number.ts';
import type { Value } from '../../engine/values/value.ts';

/** Finds the value at a path such as `versioning_configuration.status`. */
export type Lookup = (path: readonly string[]) => Value | undefined;

const MOST_FACTS = 2;
const LONGEST_FACT = 80;
const PLACEHOLDER = /\{([\w.]+)\}/g;
const AMOUNT = /^\{[\w.]+\} [a-z]+s$/;

export function harmlessArguments(type: string): string[] {
  return knowledgeOf(type).facts.flatMap((template) =>
    [...template.matchAll(PLACEHOLDER)].map(([, path = '']) => path),
  );
}

/** A list of nested blocks stands for its first one. */
export function descend(value: Value | undefined, path: readonly string[]): Value | undefined {
  const [name, ...rest] = path;
  if (name === undefined || value === undefined) return value;
  const holder = elementsOf(value)[0] ?? value;
  return value.marks === NO_MARKS && holder.marks === NO_MARKS ? descend(attributeOf(holder, name), rest) : undefined;
}

function textOf(value: Value | undefined): string {
  if (!value || deepMarks(value) !== NO_MARKS) return '';
  if (value.kind === 'string') return value.value;
  if (value.kind === 'number') return printNumber(value.value);
  const parts = elementsOf(value).map(textOf);
  return parts.includes('') ? '' : parts.join(', ');
}

export function shortened(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line.length <= LONGEST_FACT) return line;
  const characters = Array.from(line);
  return characters.length > LONGEST_FACT ? `${characters.slice(0, LONGEST_FACT - 1).join('')}…` : line;
}

function fill(template: string, lookup: Lookup): string {
  let isComplete = true;
  const text = template.replace(PLACEHOLDER, (_, path: string) => {
    const part = textOf(lookup(path.split('.')));
    isComplete &&= part !== '';
    return part;
  });
  if (!isComplete) return '';
  return AMOUNT.test(template) && text.startsWith('1 ') ? text.slice(0, -1) : text;
}

function choose(candidates: readonly string[]): string[] {
  const telling = candidates.filter(
    (fact, index) => fact !== '' && !candidates.slice(0, index).some((earlier) => earlier.includes(fact)),
  );
  return telling.slice(0, MOST_FACTS).map(shortened);
}

export interface Facts {
  readonly ofBlock: readonly string[];
  readonly ofInstances: readonly (readonly string[])[];
}

export function factsOf(type: string, instances: readonly Lookup[]): Facts {
  const templates = knowledgeOf(type).facts;
  const filled = instances.map((lookup) => templates.map((template) => fill(template, lookup)));
  const spreads = templates.map((_, index) => [...new Set(filled.map((facts) => facts[index]).filter(Boolean))]);
  // A stack lists how its instances differ in one value; there is no room for a second list.
  const firstDiffering = spreads.findIndex((spread) => spread.length > 1);
  const shared = spreads.filter((spread, index) => spread.length === 1 || index === firstDiffering);
  return { ofBlock: choose(shared.map((spread) => spread.join(', '))), ofInstances: filled.map(choose) };
}

/** A module's source without the user name, password or query, any of which may be a credential. */
export function harmlessSource(source: string): string {
  const version = /[?&]ref=([\w./-]+)/.exec(source)?.[1];
  const bare = source.replace(/\?.*$/s, '').replace(/^(\w+::)?(\w+:\/\/)?(.*@)?/s, '');
  return shortened(version === undefined ? bare : `${bare} ${version}`);
}
