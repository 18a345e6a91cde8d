// Plans to destroy what the state holds. The configuration is evaluated only as far as providers need it.
import { evaluateNamedValue } from '../evaluate/named-values.ts';
import { reachable } from '../graph/cycles.ts';
import type { GraphNode, NodeOf } from '../graph/node.ts';
import { dependenciesOf, resourceNodeOf } from '../graph/references.ts';
import { runGraph } from '../graph/run.ts';
import { objectsByBlock, openEphemerals, setValuesFrom } from '../objects/from-state.ts';
import { storedValue, type LiveObject } from '../objects/stored.ts';
import { subjectFor, type Subject } from '../objects/subject.ts';
import { providerNode } from '../run/provider-instances.ts';
import { allSucceed } from '../run/run.ts';
import { objectKey, type StoredObject } from '../state/state.ts';
import { UNKNOWN, type Value } from '../values/value.ts';
import { planRemoval, providerOfStored } from './orphans.ts';
import type { Planning } from './planning.ts';
import { selectToDestroy } from './selection.ts';

function withLoaded(
  { run, ledger }: Planning,
  stored: StoredObject,
  use: (subject: Subject, object: LiveObject) => Promise<boolean>,
): Promise<boolean> {
  const node = resourceNodeOf(run.evaluation.graph, stored.address);
  return run.attempt(objectKey(stored), async (diagnostics) => {
    const subject = await subjectFor(run, stored, providerOfStored(stored, node), node, diagnostics);
    const object =
      subject && (await ledger.bringUpToDate(subject, ledger.objects.get(objectKey(stored)) ?? stored, false));
    return subject !== undefined && object !== undefined && use(subject, object);
  });
}

async function loadValues(
  planning: Planning,
  node: NodeOf<'resource'>,
  objects: readonly StoredObject[],
): Promise<boolean> {
  const { run } = planning;
  const { mode, type } = node.resource.address;
  if (mode === 'ephemeral') return openEphemerals(run, node, () => false);
  const values: (Value | undefined)[] = [];
  const load = (stored: StoredObject, index: number): Promise<boolean> =>
    mode === 'data'
      ? run.collect(objectKey(stored), async () => {
          const schema = (await run.context.providers.schema(node.resource.provider)).data.get(type);
          values[index] = schema && storedValue(schema, stored);
          return true;
        })
      : withLoaded(planning, stored, (_, { value }) => {
          values[index] = value;
          return Promise.resolve(true);
        });
  const succeeded = await allSucceed(objects.map(load));
  setValuesFrom(run.evaluation.instancesOf(node.module), node, objects, (index) => values[index] ?? UNKNOWN);
  return succeeded;
}

export interface Destruction {
  /** What the apply has to evaluate. */
  readonly nodes: ReadonlySet<GraphNode>;
  readonly doomed: readonly StoredObject[];
}

export async function planDestruction(planning: Planning): Promise<Destruction> {
  const { run, ledger, options } = planning;
  const { evaluation } = run;
  const { graph } = evaluation;
  const objects = [...ledger.objects.values()];
  const byBlock = objectsByBlock(objects);
  const doomed = selectToDestroy(options, objects);
  const managed = doomed.filter(({ address }) => address.resource.mode === 'managed');
  const providers = managed.flatMap(
    (stored) => providerNode(graph, providerOfStored(stored, resourceNodeOf(graph, stored.address))) ?? [],
  );
  const nodes = reachable(providers, dependenciesOf);

  const reached = await runGraph(nodes, dependenciesOf, (node) =>
    node.kind === 'resource'
      ? loadValues(planning, node, byBlock.get(node.id) ?? [])
      : run.collect(undefined, (diagnostics) => evaluateNamedValue(evaluation, node, diagnostics)),
  );
  if (reached.size === nodes.size) {
    await allSucceed(
      managed.map((stored) =>
        withLoaded(planning, stored, (subject, object) => planRemoval(planning, subject, object, undefined)),
      ),
    );
  }
  return { nodes, doomed };
}
