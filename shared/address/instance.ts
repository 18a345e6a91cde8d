// Addresses of blocks and of their instances. Parse at the edge; the printed form is for people and for map keys.
export type InstanceKey =
  | { readonly kind: 'single' }
  | { readonly kind: 'count'; readonly index: number }
  | { readonly kind: 'each'; readonly key: string };

export type ResourceMode = 'managed' | 'data' | 'ephemeral';

export interface ResourceAddress {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
}

/** Names of module calls, outermost first; empty for the root module. */
export type ModulePath = readonly string[];

export interface ModuleStep {
  readonly call: string;
  readonly key: InstanceKey;
}

export type ModuleInstanceAddress = readonly ModuleStep[];

/** A resource block, whatever instances it and its modules have. */
export interface BlockAddress {
  readonly module: ModulePath;
  readonly resource: ResourceAddress;
}

export interface InstanceAddress {
  readonly module: ModuleInstanceAddress;
  readonly resource: ResourceAddress;
  readonly key: InstanceKey;
}

/** What `-target` and `moved` name. A missing key is `single`, and stands for all instances. */
export interface TargetAddress {
  readonly module: ModuleInstanceAddress;
  readonly resource?: ResourceAddress;
  readonly key: InstanceKey;
}

export const SINGLE: InstanceKey = { kind: 'single' };

const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' };

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16);
  return ESCAPES[character] ?? (code > 0xffff ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`);
}

/** Text as a quoted HCL string that reads back as the same text. */
export function quote(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escapeCharacter);
  return `"${escaped.replace(/([$%])\{/g, '$1$1{')}"`;
}

export function printKey(key: InstanceKey): string {
  if (key.kind === 'single') return '';
  return key.kind === 'count' ? `[${key.index}]` : `[${quote(key.key)}]`;
}

export function printResource({ mode, type, name }: ResourceAddress): string {
  return mode === 'managed' ? `${type}.${name}` : `${mode}.${type}.${name}`;
}

export function printModulePath(path: ModulePath): string {
  return path.map((call) => `module.${call}`).join('.');
}

export function printModuleInstance(module: ModuleInstanceAddress): string {
  return module.map(({ call, key }) => `module.${call}${printKey(key)}`).join('.');
}

/** Joins a printed module and a name inside it. */
export function inModule(module: string, name: string): string {
  return module === '' ? name : `${module}.${name}`;
}

export function printBlock({ module, resource }: BlockAddress): string {
  return inModule(printModulePath(module), printResource(resource));
}

export function printInstance({ module, resource, key }: InstanceAddress): string {
  return inModule(printModuleInstance(module), printResource(resource) + printKey(key));
}

export function printTarget({ module, resource, key }: TargetAddress): string {
  return resource ? printInstance({ module, resource, key }) : printModuleInstance(module);
}

export function pathOf(module: ModuleInstanceAddress): ModulePath {
  return module.map((step) => step.call);
}

export function blockOf({ module, resource }: InstanceAddress): BlockAddress {
  return { module: pathOf(module), resource };
}

export function sameResource(left: ResourceAddress, right: ResourceAddress): boolean {
  return left.mode === right.mode && left.type === right.type && left.name === right.name;
}

function compareText(left: string, right: string): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}

const KEY_ORDER = { single: 0, count: 1, each: 2 } as const;

export function compareKeys(left: InstanceKey, right: InstanceKey): number {
  if (left.kind === 'count' && right.kind === 'count') return left.index - right.index;
  if (left.kind === 'each' && right.kind === 'each') return compareText(left.key, right.key);
  return KEY_ORDER[left.kind] - KEY_ORDER[right.kind];
}

export function sameKey(left: InstanceKey, right: InstanceKey): boolean {
  return compareKeys(left, right) === 0;
}

export function compareModules(left: ModuleInstanceAddress, right: ModuleInstanceAddress): number {
  if (left.length !== right.length) return left.length - right.length;
  for (const [depth, step] of left.entries()) {
    const other = right[depth] ?? step;
    const order = compareText(step.call, other.call) || compareKeys(step.key, other.key);
    if (order !== 0) return order;
  }
  return 0;
}

/** Shallow modules first, then data sources before resources, then by type, name and key. */
export function compareInstances(left: InstanceAddress, right: InstanceAddress): number {
  return (
    compareModules(left.module, right.module) ||
    compareText(left.resource.mode, right.resource.mode) ||
    compareText(left.resource.type, right.resource.type) ||
    compareText(left.resource.name, right.resource.name) ||
    compareKeys(left.key, right.key)
  );
}

/** Whether `target` is `address`, or a resource or module that holds it. */
export function targetContains(target: TargetAddress, address: InstanceAddress): boolean {
  const modulesMatch = target.module.every((step, depth) => {
    const other = address.module[depth];
    const anyKey = !target.resource && depth === target.module.length - 1 && step.key.kind === 'single';
    return other?.call === step.call && (anyKey || sameKey(step.key, other.key));
  });
  if (!modulesMatch || !target.resource) return modulesMatch;
  return (
    target.module.length === address.module.length &&
    sameResource(target.resource, address.resource) &&
    (target.key.kind === 'single' || sameKey(target.key, address.key))
  );
}
