import { parseInstance } from '../../../shared/address/parse.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { objectKey, type State } from '../../engine/state/state.ts';
import { withObjects } from './select.ts';

/** Undefined if the state has no such instance. */
export function withTaint(state: State, text: string, tainted: boolean): State | undefined {
  const address = parseInstance(text);
  if (address?.resource.mode !== 'managed') {
    throw new Refusal(error('Invalid address', `${text} is not the address of an instance of a managed resource.`));
  }
  const object = state.objects.get(objectKey({ address }));
  if (object && !tainted && !object.tainted)
    throw new Refusal(error('Not tainted', `${text} is not marked as tainted.`));
  return object && withObjects(state, [{ ...object, tainted }]);
}
