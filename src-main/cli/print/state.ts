import { printInstance } from '../../../shared/address/instance.ts';
import { isEmptyState, type State, type StoredObject } from '../../engine/state/state.ts';
import { unmarkDeep } from '../../engine/values/marks.ts';
import { blockEntries } from '../../operations/diff/block-diff.ts';
import { EntryPrinter } from '../../operations/diff/print-entries.ts';
import { blockHeader } from '../../operations/diff/print.ts';
import { sortedObjects } from '../../operations/json/state.ts';
import { resourceSchema, type Schemas } from '../../operations/schemas.ts';
import { storedValue } from '../../operations/stored-value.ts';
import { PLAIN } from '../terminal.ts';
import { printOutputs } from './outputs.ts';

export function printStoredObject(object: StoredObject, schemas: Schemas, reveal: boolean): string {
  const { address, deposed, tainted } = object;
  const marked = storedValue(object, schemas);
  const value = reveal ? unmarkDeep(marked) : marked;
  const { block } = resourceSchema(schemas, object.provider.provider, address.resource);
  const entries = blockEntries(block, { before: value, after: value, forcing: [] });
  const status = deposed === undefined ? (tainted ? ' (tainted)' : '') : ` (deposed object ${deposed})`;
  const lines = new EntryPrinter(PLAIN).entries('object', entries, 0, 'no-op');
  return [`# ${printInstance(address)}:${status}`, blockHeader(address.resource), ...lines, '}'].join('\n');
}

export function printState(state: State, schemas: Schemas, reveal: boolean): string {
  if (isEmptyState(state)) return 'The state is empty.';
  const objects = sortedObjects(state).map((object) => printStoredObject(object, schemas, reveal));
  const outputs = state.outputs.size > 0 ? ['Outputs:', printOutputs(state.outputs, reveal)] : [];
  return [...objects, ...outputs].join('\n\n');
}
