// Writes a model as configuration. It needs only the built-in provider.
import { addressOf, type Block, type Link, type Model, type ModuleModel } from './model.ts';

function firstInstance(block: Block): string | undefined {
  const { repetition } = block;
  if (repetition.kind === 'count') return repetition.count > 0 ? `${addressOf(block)}[0]` : undefined;
  if (repetition.kind === 'for_each') return repetition.keys[0] && `${addressOf(block)}["${repetition.keys[0]}"]`;
  return repetition.kind === 'single' || repetition.on ? addressOf(block) : undefined;
}

function attributeOf({ kind }: Block): string {
  return { resource: 'id', data: 'backend', module: 'out' }[kind];
}

/** An expression that reads every instance. */
function read(block: Block): string {
  const [address, attribute] = [addressOf(block), attributeOf(block)];
  return block.repetition.kind === 'for_each'
    ? `[for it in ${address} : it.${attribute}]`
    : `${address}[*].${attribute}`;
}

function renderBlock(block: Block, earlier: readonly Block[]): string {
  const targetsOf = (...vias: Link['via'][]) =>
    block.links.filter(({ via }) => vias.includes(via)).flatMap(({ to }) => earlier.filter(({ name }) => name === to));
  const inputs = [
    block.sensitive ? `sensitive("v${block.input}")` : `"v${block.input}"`,
    ...targetsOf('input').map(read),
    ...targetsOf('local').map(({ name }) => `local.${name}`),
    ...targetsOf('first-instance').flatMap((to) =>
      firstInstance(to) ? `${firstInstance(to)}.${attributeOf(to)}` : [],
    ),
    ...(block.links.some(({ to }) => to === 'var') ? ['var.in'] : []),
  ].join(', ');
  const { repetition, kind, name, fault } = block;
  const lines: string[] = [];
  const lifecycle: string[] = [];
  if (repetition.kind === 'count') lines.push(`count = ${repetition.count}`);
  if (repetition.kind === 'for_each') lines.push(`for_each = toset(${JSON.stringify(repetition.keys)})`);
  if (repetition.kind === 'enabled') lifecycle.push(`enabled = ${repetition.on}`);
  lines.push(`depends_on = [${targetsOf('depends_on').map(addressOf).join(', ')}]`);

  if (kind === 'module') lines.push('source = "./child"', `in = jsonencode([${inputs}])`);
  if (kind === 'data')
    lines.push(
      'backend = "local"',
      'config = { path = "other.tfstate" }',
      `defaults = { in = jsonencode([${inputs}]) }`,
    );
  if (kind === 'resource') {
    // OpenTofu loses the sensitivity of an ignored argument on a replacement, and we keep it.
    const input = block.ignoresInput ? `nonsensitive(jsonencode([${inputs}]))` : `[${inputs}]`;
    const triggers = targetsOf('replace_triggered_by').filter((to) => to.kind === 'resource' && firstInstance(to));
    lines.push(
      `input = ${input}`,
      `triggers_replace = [${[block.trigger, ...targetsOf('trigger').map(read)].join(', ')}]`,
    );
    lifecycle.push(`replace_triggered_by = [${triggers.map(addressOf).join(', ')}]`);
    if (block.createBeforeDestroy) lifecycle.push('create_before_destroy = true');
    if (block.ignoresInput) lifecycle.push('ignore_changes = [input]');
    if (fault === 'postcondition')
      lifecycle.push('postcondition {\ncondition = length(self.id) == 1\nerror_message = "on purpose"\n}');
    else if (fault) lines.push(`provisioner "local-exec" {\nwhen = ${fault}\ncommand = "exit 1"\n}`);
  }
  if (lifecycle.length > 0) lines.push(`lifecycle {\n${lifecycle.join('\n')}\n}`);
  const header = { resource: 'resource "terraform_data"', data: 'data "terraform_remote_state"', module: 'module' }[
    kind
  ];
  return `${header} "${name}" {\n${lines.join('\n')}\n}\nlocals {\n${name} = ${read(block)}\n}`;
}

function renderModule({ blocks, notes }: ModuleModel, ...more: string[]): string {
  return `${[...blocks.map((block, index) => renderBlock(block, blocks.slice(0, index))), ...notes, ...more].join('\n\n')}\n`;
}

const OTHER_STATE = {
  version: 4,
  terraform_version: '1.11.5',
  serial: 1,
  lineage: 'other',
  outputs: {},
  resources: [],
};

export function render({ root, child }: Model): Record<string, string> {
  const exported = ({ blocks }: ModuleModel) => blocks.filter(({ hasOutput }) => hasOutput);
  const outputs = exported(root).map(
    (block) => `output "${block.name}" {\nvalue = ${read(block)}\nsensitive = ${block.sensitive}\n}`,
  );
  return {
    'main.tf': renderModule(root, ...outputs),
    'child/main.tf': renderModule(
      child,
      'variable "in" {}',
      `output "out" {\nvalue = [${exported(child).map(read).join(', ')}]\n}`,
    ),
    'other.tfstate': JSON.stringify(OTHER_STATE),
  };
}
