import type { StoredOutput } from '../../engine/state/state.ts';
import { printValue } from '../../engine/values/print.ts';
import { sortedBy } from '../../operations/json/values.ts';

export function printOutputs(outputs: ReadonlyMap<string, StoredOutput>, reveal: boolean): string {
  return sortedBy(outputs, ([name]) => name)
    .map(([name, { value, sensitive }]) => `${name} = ${sensitive && !reveal ? '<sensitive>' : printValue(value)}`)
    .join('\n');
}
