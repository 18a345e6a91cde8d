import { printBlock } from '../../../shared/address/instance.ts';
import { modulesOf, textAt } from '../../engine/config/load.ts';
import type { Configuration, Module } from '../../engine/config/model.ts';

/** The ids of the resource blocks that are new, or whose text differs. */
export function editedResources(before: Configuration, after: Configuration): ReadonlySet<string> {
  const earlier = new Map<string, Module>(modulesOf(before).map(({ module }) => [module.folder, module]));
  const edited = new Set<string>();
  for (const { module, path } of modulesOf(after)) {
    for (const [name, { address, block }] of module.resources) {
      const old = earlier.get(module.folder)?.resources.get(name)?.block;
      if (old !== block && textAt(before, old?.range) !== textAt(after, block.range))
        edited.add(printBlock({ module: path, resource: address }));
    }
  }
  return edited;
}
