// Reads a data source now, or plans to read it during the apply.
import { checkConditions } from '../evaluate/conditions.ts';
import type { ModuleInstance } from '../evaluate/module-instance.ts';
import type { NodeOf } from '../graph/node.ts';
import { absentObject } from '../objects/plan-object.ts';
import { resourceConfig } from '../objects/resource-config.ts';
import { newObject } from '../objects/stored.ts';
import { checked, type Declared } from '../objects/subject.ts';
import { readData, reportToCheck, unreadValue } from '../objects/unmanaged.ts';
import { objectKey, type StoredObject } from '../state/state.ts';
import { isWhollyKnown } from '../values/inspect.ts';
import type { Value } from '../values/value.ts';
import type { ActionReason } from './plan.ts';
import type { Planning } from './planning.ts';

/** Whether a block has left the module. Its objects are planned only after the walk. */
function losesResources({ run, ledger, selection, options }: Planning, { module, call }: NodeOf<'call-end'>): boolean {
  if (options.mode === 'refresh-only') return false;
  const path = [...module.path, call.name];
  const isLost = ({ address }: StoredObject): boolean =>
    address.resource.mode === 'managed' &&
    path.every((name, depth) => address.module[depth]?.call === name) &&
    selection.includes(address);
  return [...ledger.storedByBlock].some(([id, objects]) => !run.evaluation.graph.nodes.has(id) && objects.some(isLost));
}

/** Whether something that it waits for is about to change, so that what it would read now is out of date. */
export function waitsForChanges(planning: Planning, node: NodeOf<'resource'>, module: ModuleInstance): boolean {
  const { run, ledger } = planning;
  return run.upstream.awaitedBy(node).some((id) => {
    const awaited = run.evaluation.graph.nodes.get(id);
    if (awaited?.kind === 'call-end') return losesResources(planning, awaited);
    if (awaited?.kind !== 'resource' || awaited.resource.address.mode === node.resource.address.mode) return false;
    return ledger.hasPending(id, awaited.module === node.module ? module.printed : undefined);
  });
}

function planRead({ ledger, options }: Planning, subject: Declared, after: Value, reason: ActionReason): void {
  if (options.mode === 'refresh-only') return;
  const { address, providerAddress: provider } = subject;
  const before = absentObject(subject).value;
  const change = { address, provider, action: 'read', reason, before, after, replacePaths: [] } as const;
  ledger.add({ change, createBeforeDestroy: false });
}

async function readOrDefer(
  planning: Planning,
  subject: Declared,
  config: Value,
  mustWait: boolean,
): Promise<Value | undefined> {
  const { ledger } = planning;
  const isInCheck = subject.resource.check !== undefined;
  const isKnown = isWhollyKnown(config);
  const read = isKnown && !mustWait ? await readData(subject, config) : null;
  if (read === undefined) return undefined;
  if (read === null) {
    const unread = unreadValue(subject, config);
    ledger.drop(subject);
    planRead(planning, subject, unread, isKnown ? 'read_because_dependency_pending' : 'read_because_config_unknown');
    if (isInCheck) reportToCheck(subject, []);
    return unread;
  }
  ledger.store(subject, newObject({ value: read }));
  // A check is about the world after the apply, so its data source is read again then.
  if (isInCheck) planRead(planning, subject, read, 'read_because_check_nested');
  return read;
}

/** Undefined after an error, and null if a plan that only refreshes cannot read it. */
export async function planData(
  planning: Planning,
  subject: Declared,
  mustWait: boolean,
): Promise<Value | null | undefined> {
  const { evaluation } = planning.run;
  const { resource, diagnostics } = subject;
  const { preconditions, postconditions } = resource.lifecycle;
  if (!(await checkConditions(evaluation, checked(subject), 'precondition', preconditions, diagnostics)))
    return undefined;
  const config = await resourceConfig(subject);
  const value = config && (await readOrDefer(planning, subject, config, mustWait));
  const isAbsent =
    value && planning.options.mode === 'refresh-only' && !planning.ledger.objects.has(objectKey(subject));
  const holds =
    value && (await checkConditions(evaluation, checked(subject, value), 'postcondition', postconditions, diagnostics));
  if (!holds) return undefined;
  return isAbsent ? null : value;
}
