// The outputs in a plan: the root module's, which the state keeps, and those of its children.
import type { Output } from '../config/model.ts';
import type { Evaluation } from '../evaluate/evaluation.ts';
import type { ModuleInstance } from '../evaluate/module-instance.ts';
import { areEqual } from '../objects/plan-object.ts';
import type { State, StoredOutput } from '../state/state.ts';
import { isWhollyKnown, unknownAsNull } from '../values/inspect.ts';
import { deepMarks, EPHEMERAL, NO_MARKS, SENSITIVE, unmarkDeep, withMarks } from '../values/marks.ts';
import { NULL, type Value } from '../values/value.ts';
import type { OutputChange } from './plan.ts';

/** A null output is not stored. */
export function storeOutput(
  outputs: Map<string, StoredOutput>,
  { name, sensitive, deprecated }: Output,
  value: Value,
): void {
  if (value.kind === 'null') outputs.delete(name);
  else outputs.set(name, { value: unknownAsNull(unmarkDeep(value)), sensitive, deprecated });
}

function actionFor(output: Output, value: Value, stored: StoredOutput | undefined): OutputChange['action'] {
  if (!stored) return value.kind === 'null' ? 'no-op' : 'create';
  const isSame =
    areEqual(stored.value, value) && stored.sensitive === output.sensitive && stored.deprecated === output.deprecated;
  return isSame ? 'no-op' : 'update';
}

export function outputDeletion(name: string, stored: StoredOutput): OutputChange {
  const marks = stored.sensitive ? SENSITIVE : NO_MARKS;
  return { name, action: 'delete', before: withMarks(stored.value, marks), after: withMarks(NULL, marks) };
}

/** Also gives the outputs for the prior state: those that are known already are stored even if the apply fails. */
export function planOutputs(
  root: ModuleInstance,
  stored: State['outputs'],
  dropsRemoved: boolean,
): { readonly changes: OutputChange[]; readonly known: State['outputs'] } {
  const declared = root.node.module.outputs;
  const known = new Map(stored);
  const changes: OutputChange[] = [];
  for (const [name, output] of declared) {
    const value = root.outputs.get(name);
    if (!value) continue;
    const before = stored.get(name);
    const marks = output.sensitive || before?.sensitive ? SENSITIVE : NO_MARKS;
    const action = actionFor(output, value, before);
    changes.push({
      name,
      action,
      before: withMarks(before?.value ?? NULL, marks),
      after: withMarks(unmarkDeep(value), marks),
    });
    if (isWhollyKnown(value)) storeOutput(known, output, value);
  }
  for (const [name, before] of dropsRemoved ? stored : [])
    if (!declared.has(name)) changes.push(outputDeletion(name, before));
  return { changes, known };
}

/** Ephemeral ones are left out: they are made anew for the apply. */
export function knownModuleOutputs(evaluation: Evaluation): ReadonlyMap<string, Value> {
  const known = new Map<string, Value>();
  for (const node of evaluation.graph.nodes.values()) {
    if (node.kind !== 'output' || !node.module.origin) continue;
    const { name } = node.output;
    for (const module of evaluation.instancesOf(node.module)) {
      const value = module.outputs.get(name);
      if (value && isWhollyKnown(value) && !(deepMarks(value) & EPHEMERAL))
        known.set(module.nameOf(`output.${name}`), value);
    }
  }
  return known;
}
