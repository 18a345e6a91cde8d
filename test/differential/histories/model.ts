// A random project, and random edits to it.
import type { Random } from '../expressions/random.ts';

export type Repetition =
  | { kind: 'single' }
  | { kind: 'count'; count: number }
  | { kind: 'for_each'; keys: string[] }
  | { kind: 'enabled'; on: boolean };

export interface Link {
  /** An earlier block of the same module, or `var` in the child. Links to anything else are not written. */
  to: string;
  via: 'input' | 'trigger' | 'depends_on' | 'replace_triggered_by' | 'local' | 'first-instance';
}

export interface Block {
  name: string;
  kind: 'resource' | 'data' | 'module';
  repetition: Repetition;
  links: Link[];
  input: number;
  trigger: number;
  sensitive: boolean;
  createBeforeDestroy: boolean;
  ignoresInput: boolean;
  fault?: 'create' | 'destroy' | 'postcondition';
  hasOutput: boolean;
}

export interface ModuleModel {
  blocks: Block[];
  /** `moved` and `removed` blocks, which last for one step. */
  notes: string[];
}

export interface Model {
  root: ModuleModel;
  child: ModuleModel;
  names: number;
}

const VIAS = ['input', 'input', 'trigger', 'depends_on', 'replace_triggered_by', 'local', 'first-instance'] as const;

function randomRepetition(random: Random): Repetition {
  return random.pick<Repetition>([
    { kind: 'single' },
    { kind: 'single' },
    { kind: 'count', count: random.below(4) },
    { kind: 'for_each', keys: ['a', 'b', 'c d'].filter(() => random.chance(0.6)) },
    { kind: 'enabled', on: random.chance(0.7) },
  ]);
}

function randomLinks(random: Random, model: Model, module: ModuleModel): Link[] {
  const names = [...module.blocks.map(({ name }) => name), ...(module === model.child ? ['var', 'var'] : [])];
  return names.length === 0 ? [] : random.several(3, () => ({ to: random.pick(names), via: random.pick(VIAS) }));
}

function addBlock(random: Random, model: Model, module: ModuleModel): void {
  const others = module === model.root ? (['data', 'module'] as const) : (['data'] as const);
  module.blocks.push({
    name: `n${model.names++}`,
    kind: random.chance(0.72) ? 'resource' : random.pick(others),
    repetition: randomRepetition(random),
    links: randomLinks(random, model, module),
    input: 0,
    trigger: 0,
    sensitive: random.chance(0.08),
    createBeforeDestroy: random.chance(0.2),
    ignoresInput: random.chance(0.1),
    hasOutput: random.chance(0.4),
  });
}

export function addressOf({ kind, name }: Block): string {
  return `${{ resource: 'terraform_data', data: 'data.terraform_remote_state', module: 'module' }[kind]}.${name}`;
}

function rename(model: Model, module: ModuleModel, block: Block): void {
  if (block.kind === 'data') return;
  const [oldName, from] = [block.name, addressOf(block)];
  block.name = `n${model.names++}`;
  for (const link of module.blocks.flatMap(({ links }) => links)) if (link.to === oldName) link.to = block.name;
  module.notes.push(`moved {\n  from = ${from}\n  to = ${addressOf(block)}\n}`);
}

function remove(random: Random, module: ModuleModel, block: Block): void {
  module.blocks.splice(module.blocks.indexOf(block), 1);
  if (block.kind === 'data' || !random.chance(0.25)) return;
  module.notes.push(
    `removed {\n  from = ${addressOf(block)}\n  lifecycle {\n    destroy = ${random.chance(0.5)}\n  }\n}`,
  );
}

function editOnce(random: Random, model: Model): void {
  const module = random.chance(0.7) ? model.root : model.child;
  if (module.blocks.length < 2) return addBlock(random, model, module);
  const block = random.pick(module.blocks);
  random.pick<() => unknown>([
    () => block.input++,
    () => block.input++,
    () => block.trigger++,
    () => block.trigger++,
    () => block.trigger++,
    () => (block.repetition = randomRepetition(random)),
    () => (block.links = randomLinks(random, model, module)),
    () => (block.createBeforeDestroy = !block.createBeforeDestroy),
    () => (block.sensitive = !block.sensitive),
    () => (block.hasOutput = !block.hasOutput),
    () =>
      Object.assign(block, { fault: random.pick(['create', 'destroy', 'postcondition']), trigger: block.trigger + 1 }),
    () => addBlock(random, model, module),
    () => remove(random, module, block),
    () => rename(model, module, block),
    // Moving a block to the front lets dependencies turn around.
    () => module.blocks.unshift(...module.blocks.splice(module.blocks.indexOf(block), 1)),
  ])();
}

export function randomModel(random: Random): Model {
  const model: Model = { root: { blocks: [], notes: [] }, child: { blocks: [], notes: [] }, names: 0 };
  for (let count = 3 + random.below(5); count > 0; count--) addBlock(random, model, model.root);
  for (let count = 1 + random.below(3); count > 0; count--) addBlock(random, model, model.child);
  return model;
}

export function edit(random: Random, model: Model): void {
  for (const module of [model.root, model.child]) {
    module.notes = [];
    for (const block of module.blocks) if (random.chance(0.7)) block.fault = undefined;
  }
  for (let count = 1 + random.below(5); count > 0; count--) editOnce(random, model);
}

export function randomOptions(random: Random, { root }: Model): string[] {
  if (random.chance(0.6) || root.blocks.length === 0) return [];
  const block = random.pick(root.blocks);
  const key = { single: '', enabled: '', count: '[0]', for_each: '["a"]' }[block.repetition.kind];
  const address = addressOf(block) + (random.chance(0.5) ? key : '');
  return random.pick([
    [`-target=${address}`],
    [`-exclude=${address}`],
    block.kind === 'resource' ? [`-replace=${addressOf(block)}${key}`] : [],
    ['-refresh=false'],
    ['-refresh-only'],
    ['-destroy'],
    ['-destroy', `-target=${address}`],
    ['-destroy', `-exclude=${address}`],
  ]);
}
