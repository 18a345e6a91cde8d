// Reads a plan or a state that Terraform or OpenTofu made. No provider is needed.
import * as z from 'zod';
import { printInstance } from '../../../../shared/address/instance.ts';
import { error, Refusal } from '../../../../shared/diagnostic.ts';
import type { Diagram } from '../../../../shared/diagram/model.ts';
import { parseExactJson } from '../../../../shared/exact-json.ts';
import { parseStateFile } from '../../../backends/state-file.ts';
import type { ResourceChange } from '../../../engine/plan/plan.ts';
import { entriesOf, transformValue } from '../../../engine/values/inspect.ts';
import { impliedFromJson } from '../../../engine/values/json.ts';
import { SENSITIVE, withMarks } from '../../../engine/values/marks.ts';
import { objectValue, type Value } from '../../../engine/values/value.ts';
import { changeOfJson, instanceAt, providerOf } from './json-changes.ts';
import { showJson, type JsonValuesModule } from './json-format.ts';
import { configuredReads } from './json-references.ts';
import { secretsIn, valueOfJson } from './json-values.ts';
import { diagramOfObjects, type KnownObject } from './objects.ts';

export interface ForeignFile {
  readonly kind: 'plan' | 'state';
  readonly diagram: Diagram;
  readonly changes: readonly ResourceChange[];
  readonly drift: readonly ResourceChange[];
  readonly errored: boolean;
}

const STATE = { kind: 'state', changes: [], drift: [], errored: false } as const;

function refusal(name: string, cause: string): Refusal {
  const advice = 'Give a state file, or what "terraform show -json" or "tofu show -json" prints.';
  return new Refusal(error(`Cannot read ${name}`, `${cause}\n${advice}`));
}

function objectsOfStateFile(text: string, name: string): KnownObject[] {
  return [...parseStateFile(text, name).state.objects.values()].map((object) => {
    const secretNames = object.sensitivePaths.map(([step]) => (step?.kind === 'attribute' ? step.name : ''));
    const json = typeof object.attributes === 'string' ? object.attributes : JSON.stringify(object.attributes);
    const attributes = [...entriesOf(impliedFromJson(json))];
    const value = objectValue(
      attributes.map(([key, part]) => [key, secretNames.includes(key) ? withMarks(part, SENSITIVE) : part]),
    );
    return {
      address: object.address,
      provider: object.provider.provider.type,
      value,
      dependencies: object.dependencies,
    };
  });
}

function objectsOfValues(module: JsonValuesModule | undefined): KnownObject[] {
  const own = (module?.resources ?? []).map((resource) => {
    const address = instanceAt(resource.address);
    const value = valueOfJson(resource.values, false, resource.sensitive_values);
    return {
      address,
      provider: providerOf(resource.provider_name, address).type,
      value,
      dependencies: resource.depends_on,
    };
  });
  return [...own, ...(module?.child_modules ?? []).flatMap(objectsOfValues)];
}

/** A provider may copy a secret into an attribute that is not marked, as `terraform_data` does with its `output`. */
function hideCopiesOfSecrets(changes: readonly ResourceChange[]): ResourceChange[] {
  const secrets = new Set(changes.flatMap(({ before, after }) => [...secretsIn(before), ...secretsIn(after)]));
  const hide = (whole: Value): Value =>
    transformValue(whole, (value) =>
      value.kind === 'string' && secrets.has(value.value) ? withMarks(value, SENSITIVE) : value,
    );
  return changes.map((change) => ({ ...change, before: hide(change.before), after: hide(change.after) }));
}

function readPlan(plan: z.infer<typeof showJson>, project: Diagram): ForeignFile {
  const changes = hideCopiesOfSecrets(plan.resource_changes.map(changeOfJson));
  const prior = objectsOfValues(plan.prior_state?.values?.root_module);
  const dependencies = new Map(prior.map((object) => [printInstance(object.address), object.dependencies]));
  const planned = changes.map(({ address, provider, before, after }) => ({
    address,
    provider: provider.provider.type,
    value: after.kind === 'null' ? before : after,
    dependencies: dependencies.get(printInstance(address)) ?? [],
  }));
  const root = plan.configuration?.root_module;
  // The JSON leaves out what goes through locals. If the plan is of the open project, its code supplies that.
  const fromCode = project.edges.flatMap(({ from, to, reads }) => reads.map((read) => ({ ...read, from, to })));
  const diagram = diagramOfObjects([...prior, ...planned], [...(root ? configuredReads(root) : []), ...fromCode]);
  return { kind: 'plan', diagram, changes, drift: plan.resource_drift.map(changeOfJson), errored: plan.errored };
}

export function readForeignFile(name: string, text: string, project: Diagram): ForeignFile {
  let json: unknown;
  try {
    json = parseExactJson(text);
  } catch {
    // The parser's own message quotes the text, which may be a secret.
    throw refusal(
      name,
      text.startsWith('PK') ? 'It is a binary plan, which only its maker can read.' : 'It is not JSON in UTF-8.',
    );
  }
  const has = (key: string): boolean => typeof json === 'object' && json !== null && key in json;
  if (has('encrypted_data')) throw refusal(name, 'It is encrypted.');
  if (has('version') && !has('format_version'))
    return { ...STATE, diagram: diagramOfObjects(objectsOfStateFile(text, name), []) };
  const parsed = showJson.safeParse(json);
  if (!parsed.success)
    throw refusal(name, has('format_version') ? z.prettifyError(parsed.error) : 'It is neither a plan nor a state.');
  if (has('planned_values') || has('resource_changes')) return readPlan(parsed.data, project);
  return { ...STATE, diagram: diagramOfObjects(objectsOfValues(parsed.data.values?.root_module), []) };
}
