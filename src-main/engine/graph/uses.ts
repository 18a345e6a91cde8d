// Lists the references that each kind of declaration makes, in branches never taken too.
import { printBlock } from '../../../shared/address/instance.ts';
import { traversalsIn } from '../../../shared/hcl/traversals.ts';
import type { Body, Expression, Traversal } from '../../../shared/hcl/tree.ts';
import { keyedNames } from '../config/blocks/refactoring.ts';
import { traversalsInBody, type ArgumentTraversal } from '../config/body-expressions.ts';
import type { Condition, Import, ModuleNode, Repetition, Resource } from '../config/model.ts';
import type { GraphNode } from './node.ts';

export interface Use extends ArgumentTraversal {
  /** The module in which the name is looked up. */
  readonly module: ModuleNode;
  readonly explicit?: true;
  /** Naming its own declaration is no cycle here. */
  readonly mayNameItself?: true;
  /** Which of `count`, `each` and `self` mean something here. */
  readonly offers: readonly string[];
}

type Place = Omit<Use, 'argument' | 'traversal'>;

function inExpression(expression: Expression | undefined, argument: readonly string[], place: Place): Use[] {
  return expression ? traversalsIn(expression).map((traversal) => ({ ...place, argument, traversal })) : [];
}

function inBody(body: Body | undefined, at: readonly string[], place: Place): Use[] {
  return (body ? traversalsInBody(body) : []).map(({ argument, traversal }) => ({
    ...place,
    argument: [...at, ...argument],
    traversal,
  }));
}

function inConditions(conditions: readonly Condition[], at: readonly string[], place: Place): Use[] {
  return conditions.flatMap(({ condition, message }) => [
    ...inExpression(condition, [...at, 'condition'], place),
    ...inExpression(message, [...at, 'error_message'], place),
  ]);
}

function inDependsOn(traversals: readonly Traversal[], module: ModuleNode): Use[] {
  return traversals.map((traversal) => ({ module, offers: [], explicit: true, argument: ['depends_on'], traversal }));
}

function inRepetition(repetition: Repetition, module: ModuleNode): Use[] {
  return repetition.kind === 'single'
    ? []
    : inExpression(repetition.expression, [repetition.kind], { module, offers: [] });
}

function offeredBy({ kind }: Repetition): readonly string[] {
  if (kind === 'count') return ['count'];
  return kind === 'for_each' ? ['each'] : [];
}

function resourceUses(resource: Resource, module: ModuleNode): Use[] {
  const { lifecycle } = resource;
  const place: Place = { module, offers: offeredBy(resource.repetition) };
  const withSelf: Place = { module, offers: [...place.offers, 'self'] };
  const provisioning: Place = { ...withSelf, mayNameItself: true };
  return [
    ...inRepetition(resource.repetition, module),
    ...inBody(resource.body, [], place),
    ...inExpression(resource.providerReference.key, ['provider'], place),
    ...inDependsOn(resource.dependsOn, module),
    ...lifecycle.replaceTriggeredBy.flatMap((trigger) =>
      inExpression(trigger, ['lifecycle', 'replace_triggered_by'], place),
    ),
    ...inConditions(lifecycle.preconditions, ['lifecycle', 'precondition'], place),
    ...inConditions(lifecycle.postconditions, ['lifecycle', 'postcondition'], withSelf),
    ...inBody(resource.connection, ['connection'], provisioning),
    ...resource.provisioners.flatMap(({ body, connection }) => [
      ...inBody(body, ['provisioner'], provisioning),
      ...inBody(connection, ['provisioner', 'connection'], provisioning),
    ]),
  ];
}

/** An import block has no node: its references are those of the resource that it imports into. */
export function importUses(block: Import, root: ModuleNode): { readonly target: string; readonly uses: Use[] } {
  const place: Place = { module: root, offers: block.forEach ? ['each'] : [] };
  const uses = [
    ...inExpression(block.forEach, ['import', 'for_each'], { module: root, offers: [] }),
    ...inExpression(block.id, ['import', 'id'], place),
    ...(keyedNames(block.to) ?? []).flatMap(({ key }) => inExpression(key, ['import', 'to'], place)),
  ];
  return { target: printBlock(block.target), uses };
}

export function usesOf(node: GraphNode): Use[] {
  const { module } = node;
  const plain: Place = { module, offers: [] };
  switch (node.kind) {
    case 'resource':
      return resourceUses(node.resource, module);
    case 'variable': {
      const { name, validations } = node.variable;
      const own = inConditions(validations, ['validation'], { ...plain, mayNameItself: true });
      if (!module.origin) return own;
      const { call, parent } = module.origin;
      const inCaller: Place = { module: parent, offers: offeredBy(call.repetition) };
      return [...inExpression(call.inputs.get(name)?.expression, [name], inCaller), ...own];
    }
    case 'local':
      return inExpression(node.local.expression, [node.local.name], plain);
    case 'output':
      return [
        ...inExpression(node.output.expression, ['value'], plain),
        ...inDependsOn(node.output.dependsOn, module),
        ...inConditions(node.output.preconditions, ['precondition'], plain),
      ];
    case 'check':
      return inConditions(node.check.assertions, ['assert'], plain);
    case 'provider':
      return [
        ...inExpression(node.config?.forEach, ['for_each'], plain),
        ...inBody(node.config?.body, [], { module, offers: node.config?.forEach ? ['each'] : [] }),
      ];
    case 'call': {
      const { call } = node;
      const place: Place = { module, offers: offeredBy(call.repetition) };
      // Without the module there are no variable nodes, so the inputs belong to the call.
      const inputs = module.children.has(call.name) ? [] : [...call.inputs];
      return [
        ...inRepetition(call.repetition, module),
        ...inDependsOn(call.dependsOn, module),
        ...(call.providers ?? []).flatMap(({ inParent }) => inExpression(inParent.key, ['providers'], place)),
        ...inputs.flatMap(([name, { expression }]) => inExpression(expression, [name], place)),
      ];
    }
    case 'call-end':
      return [];
  }
}
