// The small messages that many calls share: values, paths, stored state and diagnostics.
import type { ProviderDiagnostic, RawState } from '../../engine/provider/provider.ts';
import { valueFromJson } from '../../engine/values/json.ts';
import type { Path, PathStep } from '../../engine/values/path.ts';
import type { Type } from '../../engine/values/type.ts';
import { nullValue, type Value } from '../../engine/values/value.ts';
import { decodeValue, encodeValue } from '../msgpack.ts';
import type { Fields, Message } from './message.ts';

export function writeValue(value: Value, type: Type): Fields {
  return { 1: encodeValue(value, type) };
}

/** A provider may answer in msgpack or in JSON. No answer is null. */
export function readValue(value: Message, type: Type): Value {
  const packed = value.bytes(1);
  if (packed) return decodeValue(packed, type);
  return value.bytes(2) ? valueFromJson(value.text(2), type) : nullValue(type);
}

export function writeRawState({ attributes }: RawState): Fields {
  if (typeof attributes === 'string') return { 1: attributes };
  return { 2: Object.entries(attributes).map(([key, text]) => ({ 1: key, 2: text })) };
}

function readStep(step: Message): PathStep {
  if (step.has(1)) return { kind: 'attribute', name: step.text(1) };
  return step.has(2) ? { kind: 'key', key: step.text(2) } : { kind: 'index', index: step.integer(3) };
}

export function readPath(path: Message): Path {
  return path.messages(1).map(readStep);
}

const WARNING = 2;

export function readDiagnostics(reply: Message, field: number): ProviderDiagnostic[] {
  return reply.messages(field).map((diagnostic) => {
    const path = readPath(diagnostic.message(4));
    return {
      severity: diagnostic.integer(1) === WARNING ? 'warning' : 'error',
      summary: diagnostic.text(2),
      detail: diagnostic.text(3),
      ...(path.length > 0 && { path }),
    };
  });
}
