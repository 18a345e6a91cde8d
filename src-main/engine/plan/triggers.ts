// `replace_triggered_by`.
import { printInstance, SINGLE, type InstanceKey } from '../../../shared/address/instance.ts';
import { error } from '../../../shared/diagnostic.ts';
import type { Expression, TraversalStep } from '../../../shared/hcl/tree.ts';
import { parseReference } from '../graph/reference.ts';
import { pathOfSteps } from '../objects/ignore-changes.ts';
import type { Declared } from '../objects/subject.ts';
import { identical } from '../values/equality.ts';
import { valueAt } from '../values/inspect.ts';
import { toFloat } from '../values/number.ts';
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
  const [before, after] = [valueAt(change.before, path), valueAt(change.after, path)];
  return before && after ? !identical(before, after) : before !== after;
}

export async function isTriggered(subject: Declared, ledger: Ledger): Promise<boolean> {
  for (const trigger of subject.resource.lifecycle.replaceTriggeredBy) {
    if (await hasFired(trigger, subject, ledger)) return true;
  }
  return false;
}
