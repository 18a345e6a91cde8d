// Turns the value of an argument into a variable with that default, or into a local value.
import { printLocal, type NodeAddress } from '../../../../shared/address/node.ts';
import { callsIn, literalText, traversalsIn } from '../../../../shared/hcl/traversals.ts';
import type { Expression } from '../../../../shared/hcl/tree.ts';
import { addLocal, addNode } from '../add-node.ts';
import { findArgument, setArgument, type Place } from '../arguments.ts';
import { refuseNewErrors } from '../check-draft.ts';
import type { Draft } from '../draft.ts';
import { declaredAddresses, refuseTaken } from '../names.ts';
import { mentionsIn } from '../references.ts';
import { refuse } from '../refuse.ts';
import { expressionCode, sourceOf } from '../text/code.ts';
import { assignmentsOf } from './side-files.ts';

const OWN_NAMES = ['count', 'each', 'self'];
const NOT_VALUES = ['depends_on', 'provider', 'providers', 'ignore_changes', 'replace_triggered_by', 'iterator'];

/** Only a type that leaves the value exactly as it is. */
function typeOf(expression: Expression): string | undefined {
  if (expression.kind === 'number' || expression.kind === 'bool') return expression.kind;
  return literalText(expression) === undefined ? undefined : 'string';
}

export async function extractValue(
  draft: Draft,
  place: Place,
  into: 'variable' | 'local',
  name: string,
  environment: NodeJS.ProcessEnv = {},
): Promise<void> {
  const cannot = (detail: string): never =>
    refuse(`This cannot become a ${into === 'local' ? 'local value' : into}`, detail);
  const found = findArgument(draft, place) ?? cannot(`${place.name} is not set.`);
  if (NOT_VALUES.includes(place.name) || place.node.kind === 'variable')
    cannot(`${place.name} must be written out where it is.`);
  const node: NodeAddress = { module: place.node.module, kind: into, name };
  refuseTaken(declaredAddresses(draft, node.module), node);

  const { expression } = found.attribute;
  const code = expressionCode(sourceOf(found.file, expression.range));
  if (into === 'variable') {
    if (traversalsIn(expression).length + callsIn(expression).length > 0) {
      cannot('A default must be a constant, without references or functions. Use a local value instead.');
    }
    const isGiven =
      node.module.length === 0 &&
      (assignmentsOf(draft, name).length > 0 || environment[`TF_VAR_${name}`] !== undefined);
    if (isGiven) cannot(`A variable file or the environment already gives a value for "${name}", which would win.`);
    const type = typeOf(expression);
    addNode(draft, node, [...(type ? [`type = ${type}`] : []), `default = ${code}`]);
  } else {
    const top = found.file.body.blocks.find(({ range }) => range.end >= expression.range.end) ?? found.block;
    const free = new Set(mentionsIn({ file: found.file, block: top }).map(({ traversal }) => traversal));
    const bound = traversalsIn(expression).find(
      (traversal) => OWN_NAMES.includes(traversal.root) || !free.has(traversal),
    );
    if (bound) cannot(`It uses "${bound.root}", which exists only inside its block.`);
    addLocal(draft, node, code);
  }
  setArgument(draft, place, printLocal(node), true);
  await refuseNewErrors(draft);
}
