import { printModuleInstance, type ModuleInstanceAddress } from '../../../shared/address/instance.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import { sortedBy, unlessEmpty } from './values.ts';

interface Branch {
  readonly address: string;
  readonly resources: JsonObject[];
  readonly children: Map<string, Branch>;
}

function branchData({ address, resources, children }: Branch): JsonObject {
  return {
    resources: unlessEmpty(resources),
    address: address || undefined,
    child_modules: unlessEmpty(sortedBy(children.values(), (child) => child.address).map(branchData)),
  };
}

/** `root_module`: each resource under its module instance, in the order given. */
export function moduleTree(
  resources: readonly { readonly module: ModuleInstanceAddress; readonly data: JsonObject }[],
): JsonObject {
  const root: Branch = { address: '', resources: [], children: new Map() };
  for (const { module, data } of resources) {
    let branch = root;
    for (let depth = 1; depth <= module.length; depth++) {
      const address = printModuleInstance(module.slice(0, depth));
      const child = branch.children.get(address) ?? { address, resources: [], children: new Map() };
      branch.children.set(address, child);
      branch = child;
    }
    branch.resources.push(data);
  }
  return branchData(root);
}
