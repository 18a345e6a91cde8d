// Plans one resource block: the instances that it asks for, and the objects that it has left over.
import { printInstance, printResource } from '../../../shared/address/instance.ts';
import { hasErrors, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Repeat } from '../evaluate/expansion.ts';
import type { InstanceValues } from '../evaluate/instance-values.ts';
import type { ModuleInstance } from '../evaluate/module-instance.ts';
import type { NodeOf } from '../graph/node.ts';
import { forEachInstance, openEphemerals } from '../objects/from-state.ts';
import { storedValue } from '../objects/stored.ts';
import { addressAt, declaredSubject, type Declared } from '../objects/subject.ts';
import { allSucceed } from '../run/run.ts';
import { objectKey } from '../state/state.ts';
import type { Value } from '../values/value.ts';
import { planData, waitsForChanges } from './data.ts';
import { importsInto, missingImportTarget, type WantedImport } from './imports.ts';
import { planManaged } from './managed.ts';
import { planOrphan } from './orphans.ts';
import type { Planning } from './planning.ts';
import { keepPlan, keptPlan, takeOver } from './take-over.ts';

/** An instance that -target or -exclude leaves out reads as it is stored. */
async function valueAsStored({ ledger }: Planning, subject: Declared): Promise<Value | null | undefined> {
  const stored = ledger.objects.get(objectKey(subject));
  if (!stored) return null;
  if (subject.address.resource.mode === 'data') return storedValue(subject.schema, stored) ?? null;
  return (await ledger.bringUpToDate(subject, stored, false))?.value;
}

class BlockPlanner {
  readonly #planning: Planning;
  readonly #node: NodeOf<'resource'>;
  readonly #declared = new Set<string>();
  readonly #waits = new Map<ModuleInstance, boolean>();
  /** Whether there was more to do than to plan its instances, or something to say about one. */
  #isRemarkable = false;

  constructor(planning: Planning, node: NodeOf<'resource'>) {
    this.#planning = planning;
    this.#node = node;
  }

  mustWait(module: ModuleInstance): boolean {
    const waits = this.#waits.get(module) ?? waitsForChanges(this.#planning, this.#node, module);
    this.#waits.set(module, waits);
    return waits;
  }

  async plan(diagnostics: Diagnostic[]): Promise<boolean> {
    const node = this.#node;
    const imports = await importsInto(this.#planning, node.id, diagnostics);
    if (hasErrors(diagnostics)) return false;
    const declared = await forEachInstance(this.#planning.run, node, (place, values) =>
      this.#planInstance(place, values, imports),
    );
    if (!declared) return false;
    for (const [address, wanted] of imports)
      if (!this.#declared.has(address)) diagnostics.push(missingImportTarget(wanted));
    const succeeded = await this.#planLeftovers();
    if (succeeded && !this.#isRemarkable && diagnostics.length === 0) keepPlan(this.#planning, node);
    return succeeded;
  }

  #planInstance(
    place: { readonly module: ModuleInstance; readonly repeat: Repeat },
    values: InstanceValues,
    imports: ReadonlyMap<string, WantedImport>,
  ): Promise<boolean> {
    const planning = this.#planning;
    const { run, selection, ledger } = planning;
    const node = this.#node;
    const address = addressAt(node, place);
    const printed = printInstance(address);
    const isSelected = selection.includes(address, node);
    this.#declared.add(printed);
    if (isSelected) run.evaluation.checks.expect(node, [printed]);
    else if (!ledger.objects.has(printed)) return Promise.resolve(true);

    const valueOf = (subject: Declared): Promise<Value | null | undefined> => {
      if (!isSelected) return valueAsStored(planning, subject);
      if (address.resource.mode === 'data') return planData(planning, subject, this.mustWait(place.module));
      return planManaged(planning, subject, imports.get(printed));
    };
    return run.attempt(printed, async (diagnostics) => {
      const subject = await declaredSubject(run, node, place, diagnostics);
      const value = subject && (await valueOf(subject));
      if (value) values.set(address.key, value);
      this.#isRemarkable ||= diagnostics.length > 0;
      return value !== undefined;
    });
  }

  #planLeftovers(): Promise<boolean> {
    const planning = this.#planning;
    const node = this.#node;
    const leftovers = (planning.ledger.storedByBlock.get(node.id) ?? []).filter(
      (stored) => !this.#declared.has(objectKey(stored)) && planning.selection.includes(stored.address, node),
    );
    this.#isRemarkable ||= leftovers.length > 0;
    return allSucceed(
      leftovers.map((stored) => {
        const values = planning.run.evaluation
          .moduleAt(stored.address.module)
          ?.resources.get(printResource(stored.address.resource));
        return planOrphan(planning, stored, node, (value) => {
          if (planning.options.mode === 'refresh-only') values?.set(stored.address.key, value);
        });
      }),
    );
  }
}

export function planResource(planning: Planning, node: NodeOf<'resource'>): Promise<boolean> {
  const kept = keptPlan(planning, node);
  if (kept) return planning.run.collect(node.id, () => takeOver(planning, node, kept));
  const planner = new BlockPlanner(planning, node);
  if (node.resource.address.mode === 'ephemeral')
    return openEphemerals(planning.run, node, (module) => planner.mustWait(module));
  return planning.run.collect(node.id, (diagnostics) => planner.plan(diagnostics));
}
