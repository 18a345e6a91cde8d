import type { Configuration } from '../engine/config/model.ts';
import type { Plan } from '../engine/plan/plan.ts';
import { elementsOf, entriesOf } from '../engine/values/inspect.ts';
import { deepMarks, NO_MARKS } from '../engine/values/marks.ts';
import { printNumber } from '../engine/values/number.ts';
import type { Value } from '../engine/values/value.ts';
import type { Schemas } from './schemas.ts';
import { storedValue } from './stored-value.ts';

/** Shorter ones would match inside ordinary words. */
const SHORTEST_SECRET = 4;

function collectSecrets(value: Value, inSecret: boolean, secrets: Set<string>): void {
  const secret = inSecret || value.marks !== NO_MARKS;
  if (!secret && deepMarks(value) === NO_MARKS) return;
  if (value.kind === 'number') secrets.add(printNumber(value.value));
  if (value.kind === 'string') secrets.add(value.value).add(JSON.stringify(value.value).slice(1, -1));
  for (const part of [...elementsOf(value), ...entriesOf(value).values()]) collectSecrets(part, secret, secrets);
}

/** For text from a program that was shown the whole plan: hides each secret that it repeats. */
export function secretHider(plan: Plan, configuration: Configuration, schemas: Schemas): (text: string) => string {
  const secrets = new Set<string>();
  for (const { before, after } of [...plan.changes, ...plan.drift, ...plan.outputs]) {
    for (const value of [before, after]) collectSecrets(value, false, secrets);
  }
  for (const object of plan.priorState.objects.values()) collectSecrets(storedValue(object, schemas), false, secrets);
  for (const [name, value] of plan.variables) {
    collectSecrets(value, configuration.root.module.variables.get(name)?.sensitive ?? false, secrets);
  }
  const longestFirst = [...secrets]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '(sensitive value)'), text);
}
