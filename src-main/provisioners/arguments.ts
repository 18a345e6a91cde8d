// Reading the arguments of a provisioner or a connection, which the engine has converted to their schema.
import { error, type Diagnostic } from '../../shared/diagnostic.ts';
import { attributeOf, elementsOf } from '../engine/values/inspect.ts';
import { toFloat } from '../engine/values/number.ts';
import type { Value } from '../engine/values/value.ts';

export function textArgument(block: Value, name: string): string | undefined {
  const value = attributeOf(block, name);
  return value?.kind === 'string' ? value.value : undefined;
}

export function numberArgument(block: Value, name: string): number | undefined {
  const value = attributeOf(block, name);
  return value?.kind === 'number' ? toFloat(value.value) : undefined;
}

export function boolArgument(block: Value, name: string): boolean | undefined {
  const value = attributeOf(block, name);
  return value?.kind === 'bool' ? value.value : undefined;
}

/** A null element is undefined. */
export function listArgument(block: Value, name: string): (string | undefined)[] | undefined {
  const value = attributeOf(block, name);
  if (value?.kind !== 'list') return undefined;
  return elementsOf(value).map((element) => (element.kind === 'string' ? element.value : undefined));
}

/** An unknown argument may still turn out null, so it counts either way. */
export function requireExactlyOne(provisioner: string, config: Value, names: readonly string[]): Diagnostic[] {
  const kinds = names.map((name) => attributeOf(config, name)?.kind ?? 'null');
  const certain = kinds.filter((kind) => kind !== 'null' && kind !== 'unknown').length;
  if (certain === 1 || (certain === 0 && kinds.includes('unknown'))) return [];
  const choices = names.map((name) => `"${name}"`).join(', ');
  return [error(`Invalid ${provisioner} provisioner configuration`, `Set exactly one of ${choices}.`)];
}
