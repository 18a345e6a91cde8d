// `terraform_data`: stores a value, and is replaced when its trigger changes.
import { randomUUID } from 'node:crypto';
import { error } from '../../../shared/diagnostic.ts';
import { impliedType } from '../../engine/provider/implied-type.ts';
import type { PlanAnswer, PlanCall, ProviderDiagnostic, RawState } from '../../engine/provider/provider.ts';
import { attributeSchema, blockSchema, type ResourceSchema } from '../../engine/provider/schema.ts';
import { identical } from '../../engine/values/equality.ts';
import { attributeOf, entriesOf } from '../../engine/values/inspect.ts';
import { valueFromJson } from '../../engine/values/json.ts';
import { DYNAMIC, mapType, objectType, STRING, type Type } from '../../engine/values/type.ts';
import { NULL, nullValue, objectValue, stringValue, unknownValue, type Value } from '../../engine/values/value.ts';

export const DATA_SCHEMA: ResourceSchema = {
  version: 0,
  block: blockSchema({
    id: attributeSchema(STRING, { computed: true }),
    input: attributeSchema(DYNAMIC, { optional: true }),
    output: attributeSchema(DYNAMIC, { computed: true }),
    triggers_replace: attributeSchema(DYNAMIC, { optional: true }),
  }),
};

export const DATA_TYPE: Type = impliedType(DATA_SCHEMA.block);

const NULL_RESOURCE_TYPE = objectType([
  ['id', STRING],
  ['triggers', mapType(STRING)],
]);

function field(object: Value, name: string): Value {
  return attributeOf(object, name) ?? NULL;
}

function withFields(object: Value, fields: Readonly<Record<string, Value>>): Value {
  return objectValue([...entriesOf(object), ...Object.entries(fields)]);
}

function dataObject(fields: Readonly<Record<string, Value>>): Value {
  return objectValue(
    Object.entries({ id: nullValue(STRING), input: NULL, output: NULL, triggers_replace: NULL, ...fields }),
  );
}

/** Throws if it does not fit. */
function readStored({ attributes }: RawState, type: Type): Value {
  if (typeof attributes !== 'string') throw new Error('it is stored in the flat form from before Terraform 0.12');
  return valueFromJson(attributes, type);
}

export function validateData(config: Value): ProviderDiagnostic[] {
  return ['id', 'output']
    .filter((name) => field(config, name).kind !== 'null')
    .map((name) => ({
      ...error('Read-only attribute', `"${name}" is computed, so it cannot be set.`),
      path: [{ kind: 'attribute', name }],
    }));
}

export function upgradeData(stored: RawState): Value {
  return readStored(stored, DATA_TYPE);
}

export function dataFromNullResource(stored: RawState): Value {
  const source = readStored(stored, NULL_RESOURCE_TYPE);
  const triggers = field(source, 'triggers');
  const trigger = triggers.kind === 'null' ? NULL : objectValue(entriesOf(triggers));
  return dataObject({ id: field(source, 'id'), triggers_replace: trigger });
}

export function importData(id: string): Value {
  return dataObject({ id: stringValue(id) });
}

export function planData({ prior, proposed }: PlanCall): PlanAnswer {
  const answer = { requiresReplace: [], legacyTypeSystem: false, diagnostics: [] };
  if (proposed.kind === 'null') return { ...answer, planned: { value: proposed } };
  const input = field(proposed, 'input');
  const changes = (name: string): boolean => !identical(field(prior.value, name), field(proposed, name));
  const isNew = prior.value.kind === 'null';
  if (isNew || changes('triggers_replace')) {
    const output = input.kind === 'null' ? input : unknownValue(input.type);
    return {
      ...answer,
      planned: { value: withFields(proposed, { id: unknownValue(STRING, { notNull: true }), output }) },
      requiresReplace: isNew ? [] : [[{ kind: 'attribute', name: 'triggers_replace' }]],
    };
  }
  const value = changes('input') ? withFields(proposed, { output: unknownValue(input.type) }) : proposed;
  return { ...answer, planned: { value } };
}

export function applyData(planned: Value): Value {
  if (planned.kind === 'null') return planned;
  return withFields(planned, {
    ...(field(planned, 'id').kind === 'unknown' && { id: stringValue(randomUUID()) }),
    ...(field(planned, 'output').kind === 'unknown' && { output: field(planned, 'input') }),
  });
}
