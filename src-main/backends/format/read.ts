// Reads a version 4 state file. Whatever is not plainly right is refused: a guess here becomes a wrong plan.
import { error, messageOf, Refusal } from '../../../shared/diagnostic.ts';
import { parseExactJson, stringifyExactJson, type JsonObject } from '../../../shared/exact-json.ts';
import type { CheckResult, StoredOutput } from '../../engine/state/state.ts';
import { typeFromJson, valueFromJson } from '../../engine/values/json.ts';
import type { StateFile } from '../state-file.ts';
import { asCount, asFlag, asList, asObject, asOneOf, asText, nonEmpty, PLACES } from './fields.ts';
import { readResources } from './read-resources.ts';

const STATUSES = ['pass', 'fail', 'error', 'unknown'] as const;
const CHECK_KINDS = new Map<unknown, CheckResult['kind']>([
  ['resource', 'resource'],
  ['output', 'output'],
  ['check', 'check'],
  ['var', 'var'],
]);

function readOutputs(json: unknown, unknownFields: Map<string, JsonObject>): Map<string, StoredOutput> {
  const outputs = new Map<string, StoredOutput>();
  for (const [name, item] of Object.entries(asObject(json ?? {}, '"outputs"'))) {
    const what = `output "${name}"`;
    const { value, type, sensitive, deprecated, ...rest } = asObject(item, what);
    if (nonEmpty(rest)) unknownFields.set(PLACES.output(name), rest);
    try {
      outputs.set(name, {
        value: valueFromJson(stringifyExactJson(value ?? null), typeFromJson(type)),
        sensitive: asFlag(sensitive, 'its "sensitive"'),
        ...(deprecated ? { deprecated: asText(deprecated, 'its "deprecated"') } : {}),
      });
    } catch (thrown) {
      throw new Error(`${what} is invalid: ${messageOf(thrown)}`, { cause: thrown });
    }
  }
  return outputs;
}

function readChecks(json: unknown, unknownFields: Map<string, JsonObject>): CheckResult[] {
  const what = 'a check result';
  return asList(json, '"check_results"').flatMap((item) => {
    const { object_kind: kindName, config_addr: configAddress, status, objects, ...rest } = asObject(item, what);
    const kind = CHECK_KINDS.get(kindName);
    // Every apply works the results out afresh, so one of a kind from a later language is no loss.
    if (!kind) return [];
    const address = asText(configAddress, `the address of ${what}`);
    if (nonEmpty(rest)) unknownFields.set(PLACES.check(address), rest);
    const instances = asList(objects, `the objects of ${what}`).map((entry) => {
      const {
        object_addr: objectAddress,
        status: outcome,
        failure_messages: failures,
        ...more
      } = asObject(entry, what);
      const instance = asText(objectAddress, `an address in ${what}`);
      if (nonEmpty(more)) unknownFields.set(PLACES.checkInstance(instance), more);
      return {
        address: instance,
        status: asOneOf(outcome, STATUSES, `the status of ${instance}`),
        failures: asList(failures, `the failures of ${instance}`).map((text) => asText(text, 'a failure message')),
      };
    });
    return [{ kind, address, status: asOneOf(status, STATUSES, `the status of ${address}`), instances }];
  });
}

function unsupportedVersion(version: number, name: string): Refusal {
  const advice =
    version > 4
      ? 'A newer program wrote it.'
      : 'Run "tofu apply -refresh-only" or "terraform apply -refresh-only" once to upgrade it.';
  const detail = `${name} has format version ${version}, and Groundplan reads version 4. ${advice} It was left as it is.`;
  return new Refusal(error('Unsupported state format', detail));
}

export function readStateJson(json: unknown, name: string): StateFile {
  const {
    version,
    terraform_version: _writer,
    serial,
    lineage,
    outputs,
    resources,
    check_results: checks,
    ...rest
  } = asObject(json, 'its content');
  if (version !== 4) throw unsupportedVersion(asCount(version, 'its "version"'), name);
  const unknownFields = new Map<string, JsonObject>(nonEmpty(rest) && [[PLACES.file, rest]]);
  return {
    serial: asCount(serial ?? 0, 'its "serial"'),
    lineage: asText(lineage ?? '', 'its "lineage"'),
    state: {
      objects: readResources(resources, unknownFields),
      outputs: readOutputs(outputs, unknownFields),
      checks: readChecks(checks, unknownFields),
    },
    unknownFields,
  };
}

export function damagedState(name: string, reason: string): Refusal {
  const advice = 'It was left as it is. Put a backup or an earlier version in its place.';
  return new Refusal(error('Damaged state', `${name} cannot be read as a state: ${reason}. ${advice}`));
}

export function parseStateFile(text: string, name: string): StateFile {
  let json: unknown;
  try {
    json = parseExactJson(text);
  } catch (thrown) {
    // The parser's own message quotes the text, which may be a secret.
    const position = /position (\d+)/.exec(messageOf(thrown))?.[1];
    throw damagedState(name, `it is not valid JSON${position === undefined ? '' : ` at character ${position}`}`);
  }
  try {
    return readStateJson(json, name);
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown : damagedState(name, messageOf(thrown));
  }
}
