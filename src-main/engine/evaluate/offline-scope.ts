// Two things that a plan learns from providers, but that can be told from the files alone.
import { printKey, printResource, SINGLE } from '../../../shared/address/instance.ts';
import type { Traversal } from '../../../shared/hcl/tree.ts';
import type { FunctionSpec } from '../functions/spec.ts';
import type { NodeOf } from '../graph/node.ts';
import { parseReference } from '../graph/reference.ts';
import { isWhollyKnown } from '../values/inspect.ts';
import { withMarks } from '../values/marks.ts';
import { toFloat } from '../values/number.ts';
import { DYNAMIC } from '../values/type.ts';
import { tupleValue, UNKNOWN, type Value } from '../values/value.ts';
import { Evaluation } from './evaluation.ts';
import { evaluate } from './expression.ts';
import type { Place } from './place-scope.ts';
import type { Resolution, Scope } from './scope.ts';

const LONGEST_UNKNOWN_SLICE = 1000;

/** `slice(data.aws_availability_zones.all.names, 0, 3)` has three elements, whatever they are. */
function sliceOfKnownLength(slice: FunctionSpec): FunctionSpec {
  return {
    parameters: slice.parameters.map((parameter, index) =>
      index === 0 ? { ...parameter, allowUnknown: true, allowDynamic: true } : parameter,
    ),
    returns: DYNAMIC,
    call(values) {
      const [list, start, end] = values;
      if (list?.kind !== 'unknown') {
        return slice.call(values, typeof slice.returns === 'function' ? slice.returns(values) : slice.returns);
      }
      const length =
        start?.kind === 'number' && end?.kind === 'number' ? toFloat(end.value) - toFloat(start.value) : -1;
      if (length < 0 || length > LONGEST_UNKNOWN_SLICE) return UNKNOWN;
      return withMarks(tupleValue(Array.from({ length }, () => UNKNOWN)), list.marks);
    },
  };
}

export class OfflineRun extends Evaluation {
  readonly #written = new Map<string, Value>();

  /** Makes the named arguments of an instance readable as its attributes, as in `aws_vpc.main.cidr_block`. */
  noteArguments({ resource }: NodeOf<'resource'>, place: Place, names: readonly string[]): void {
    if (resource.lifecycle.ignoreChanges === 'all') return;
    const ignored = resource.lifecycle.ignoreChanges.map(({ root }) => root);
    const instance = `${place.module.printed} ${printResource(resource.address)}${printKey(place.repeat?.key ?? SINGLE)}`;
    for (const { name, expression } of resource.body.attributes) {
      if (!names.includes(name) || ignored.includes(name)) continue;
      const value = evaluate(expression, this.scopeAt(place), []);
      // A provider fills in what is null.
      if (value.kind !== 'null' && isWhollyKnown(value)) this.#written.set(`${instance} ${name}`, value);
    }
  }

  #resolveWritten(traversal: Traversal, { module }: Place): Resolution | undefined {
    const reference = parseReference(traversal);
    if ('summary' in reference || reference.kind !== 'resource') return undefined;
    const consumed = reference.consumed + (reference.key ? 2 : 1);
    const step = traversal.steps[consumed - 1];
    const instance = `${module.printed} ${printResource(reference.resource)}${printKey(reference.key ?? SINGLE)}`;
    const value = step?.kind === 'attribute' ? this.#written.get(`${instance} ${step.name}`) : undefined;
    return value && { value, consumed };
  }

  protected override widen(scope: Scope, place: Place): Scope {
    return {
      resolve: (traversal) => this.#resolveWritten(traversal, place) ?? scope.resolve(traversal),
      findFunction(name, range) {
        const found = scope.findFunction(name, range);
        return name === 'slice' && 'spec' in found ? { spec: sliceOfKnownLength(found.spec) } : found;
      },
    };
  }
}
