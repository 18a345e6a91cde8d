// `replace_triggered_by`.
import { printInstance, SINGLE, type InstanceKey } from '../../../shared/address/instance.ts';
import { error } from '../../../shared/diagnostic.ts';
import type { Expression, TraversalStep } from '../../../shared/hcl/tree.ts';
import { parseReference } from '../graph/reference.ts';
import { pathOfSteps, stepInto } from '../objects/ignore-changes.ts';
import type { Declared } from '../objects/subject.ts';
import { identical } from '../values/equality.ts';

import { toFloat } from '../values/number.ts';
import type { Path, PathStep } from '../values/path.ts';
import type { Type } from '../values/type.ts';
import { unknownValue, type Value } from '../values/value.ts';
import { isUpdated, type Ledger } from './ledger.ts';

interface Resolved {
  readonly root: string;
  readonly steps: readonly TraversalStep[];
}

/** The trigger as a plain reference, with `count.index` and `each.key` filled in. */
async function resolve(expression: Expression, subject: Declared): Promise<Resolved | undefined> {
  const { range } = expression;
  if (expression.kind === 'variable') return { root: expression.name, steps: [] };
  if (expression.kind !== 'attribute' && expression.kind !== 'index') return undefined;
  const source = await resolve(expression.source, subject);
  if (!source) return undefined;
  if (expression.kind === 'attribute')
    return { ...source, steps: [...source.steps, { kind: 'attribute', name: expression.name, range }] };
  const value = await subject.run.evaluation.evaluate(expression.key, subject.place, subject.diagnostics);
  if (value.kind !== 'string' && value.kind !== 'number') return undefined;
  const key = value.kind === 'string' ? value.value : toFloat(value.value);
  return { ...source, steps: [...source.steps, { kind: 'index', key, range }] };
}

function typeInside(type: Type, step: PathStep): Type | undefined {
  if (step.kind === 'attribute') return type.kind === 'object' ? type.attributes.get(step.name) : undefined;
  if (step.kind === 'key') return type.kind === 'map' ? type.element : undefined;
  if (type.kind === 'tuple') return type.elements[step.index];
  return type.kind === 'list' ? type.element : undefined;
}

/** Undefined where there is nothing. Inside an unknown there may be anything that its type allows. */
function watchedValue(value: Value, [step, ...rest]: Path): Value | undefined {
  if (!step) return value;
  const type = value.kind === 'unknown' ? typeInside(value.type, step) : undefined;
  const inner = type ? unknownValue(type) : stepInto(value, step);
  return inner && watchedValue(inner, rest);
}

async function hasFired(trigger: Expression, subject: Declared, ledger: Ledger): Promise<boolean> {
  const { range } = trigger;
  const refuse = (detail: string): false => {
    subject.diagnostics.push(error('Invalid replace_triggered_by reference', detail, range));
    return false;
  };
  const resolved = await resolve(trigger, subject);
  const reference = resolved && parseReference({ ...resolved, rootRange: range, range });
  if (!resolved || !reference || 'summary' in reference || reference.kind !== 'resource') {
    return refuse('It must name a resource, with keys that are known strings or numbers.');
  }
  const resource = { module: subject.address.module, resource: reference.resource };
  const steps = resolved.steps.slice(reference.consumed + (reference.key ? 1 : 0));
  if (!reference.key && steps.length === 0) return ledger.changesOf(resource)?.anyUpdated ?? false;
  const key: InstanceKey = reference.key ?? SINGLE;
  const change = ledger.changeOf(resource, key);
  if (!change) return refuse(`${printInstance({ ...resource, key })} is not part of this plan.`);
  if (!isUpdated(change) || steps.length === 0) return isUpdated(change);
  const path = pathOfSteps(steps);
  const [before, after] = [watchedValue(change.before, path), watchedValue(change.after, path)];
  return before && after ? !identical(before, after) : before !== after;
}

export async function isTriggered(subject: Declared, ledger: Ledger): Promise<boolean> {
  for (const trigger of subject.resource.lifecycle.replaceTriggeredBy) {
    if (await hasFired(trigger, subject, ledger)) return true;
  }
  return false;
}
