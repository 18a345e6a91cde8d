// Data sources and ephemeral resources: objects that are only looked at.
import { checkConditions } from '../evaluate/conditions.ts';
import { nodeId } from '../graph/ids.ts';

import type { ValueAnswer } from '../provider/provider.ts';
import { isWhollyKnown } from '../values/inspect.ts';
import { EPHEMERAL, unmarkDeep, withMarks } from '../values/marks.ts';
import type { Value } from '../values/value.ts';
import { unreadObject } from './proposed.ts';
import { resourceConfig } from './resource-config.ts';
import { markedLike } from './stored.ts';
import { accepted, blameProvider, checked, type Declared } from './subject.ts';

export function unreadValue({ schema }: Declared, config: Value): Value {
  return markedLike(schema, unreadObject(schema.block, unmarkDeep(config)), config);
}

function received(subject: Declared, answer: ValueAnswer, config: Value): { readonly value: Value } | undefined {
  const { schema } = subject;
  if (!accepted(subject, answer)) return undefined;

  if (answer.value.kind === 'null' || !isWhollyKnown(answer.value)) {
    return blameProvider(subject, 'Provider produced an invalid object', 'gave no complete object when it was read');
  }
  return { value: markedLike(schema, answer.value, config) };
}

async function read(subject: Declared, config: Value): Promise<Value | undefined> {
  const { run, provider, address, meta } = subject;
  const result = await run.announce('read', subject, undefined, async () =>
    received(subject, await provider.readData(address.resource.type, unmarkDeep(config), meta, address), config),
  );
  return result?.value;
}

/** Notes the outcome of a `check` block's own data source. */
export function reportToCheck({ run, resource, node, place }: Declared, failures: readonly string[]): void {
  const name = `check.${resource.check}`;
  const check = run.evaluation.graph.nodes.get(nodeId(node.module.path, name));
  const verdict = { status: failures.length > 0 ? 'fail' : 'pass', failures } as const;
  if (check) run.evaluation.checks.report(check, place.module.nameOf(name), 'data', verdict);
}

/** Undefined after an error. Inside a `check` block an error only warns, and the value is unknown. */
export async function readData(subject: Declared, config: Value): Promise<Value | undefined> {
  if (subject.resource.check === undefined) return read(subject, config);
  const quiet: Declared = { ...subject, diagnostics: [] };
  const value = await read(quiet, config);
  const errors = quiet.diagnostics.filter(({ severity }) => severity === 'error');
  reportToCheck(
    subject,
    errors.map(({ summary, detail }) => `${summary}: ${detail}`),
  );
  subject.diagnostics.push(...quiet.diagnostics.map((diagnostic) => ({ ...diagnostic, severity: 'warning' as const })));
  return value ?? unreadValue(subject, config);
}

async function open(subject: Declared, config: Value): Promise<Value | undefined> {
  const { run, provider, address } = subject;
  const result = await run.announce('open', subject, undefined, async () => {
    const answer = await provider.openEphemeral(address.resource.type, unmarkDeep(config));
    const opened = received(subject, answer, config);
    if (opened) run.leases.hold(provider, address, answer);
    return opened && { value: withMarks(opened.value, EPHEMERAL) };
  });
  return result?.value;
}

/** Opens an ephemeral resource, unless it has to wait for the apply. Undefined after an error. */
export async function ephemeralValue(subject: Declared, mustWait: boolean): Promise<Value | undefined> {
  const { run, resource, diagnostics } = subject;
  const { preconditions, postconditions } = resource.lifecycle;
  if (!(await checkConditions(run.evaluation, checked(subject), 'precondition', preconditions, diagnostics)))
    return undefined;
  const config = await resourceConfig(subject);
  if (!config) return undefined;
  run.ephemerals.push({ address: subject.address, provider: subject.providerAddress });
  const waits = mustWait || !isWhollyKnown(config);
  const value = waits ? withMarks(unreadValue(subject, config), EPHEMERAL) : await open(subject, config);
  const holds =
    value &&
    (await checkConditions(run.evaluation, checked(subject, value), 'postcondition', postconditions, diagnostics));
  return holds ? value : undefined;
}
