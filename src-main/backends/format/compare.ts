// Whether two states say the same, however their JSON is spelled: only a real change raises the serial.
import { isDeepStrictEqual } from 'node:util';
import { printProviderConfig } from '../../../shared/address/provider.ts';
import { parseExactJson } from '../../../shared/exact-json.ts';
import type { State, StoredObject } from '../../engine/state/state.ts';
import { printChecks, printObject, printOutputs } from './write.ts';

export function sameObject(left: StoredObject, right: StoredObject | undefined): boolean {
  if (left === right) return true;
  if (!right) return false;
  const leftText = printObject(left, printProviderConfig(left.provider));
  const rightText = printObject(right, printProviderConfig(right.provider));
  return leftText === rightText || isDeepStrictEqual(parseExactJson(leftText), parseExactJson(rightText));
}

export function sameState(left: State, right: State): boolean {
  return (
    left.objects.size === right.objects.size &&
    [...left.objects].every(([key, object]) => sameObject(object, right.objects.get(key))) &&
    printOutputs(left.outputs) === printOutputs(right.outputs) &&
    printChecks(left.checks) === printChecks(right.checks)
  );
}
