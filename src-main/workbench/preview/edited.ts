import { SINGLE, type TargetAddress } from '../../../shared/address/instance.ts';
import type { SourceRange } from '../../../shared/diagnostic.ts';
import { modulesOf } from '../../engine/config/load.ts';
import type { Configuration, Module } from '../../engine/config/model.ts';

function textAt({ files }: Configuration, { file, start, end }: SourceRange): string | undefined {
  return files.get(file)?.text.slice(start, end);
}

/** The resource blocks that are new, or whose text differs. */
export function editedResources(before: Configuration, after: Configuration): TargetAddress[] {
  const earlier = new Map<string, Module>(modulesOf(before).map(({ module }) => [module.folder, module]));
  return modulesOf(after).flatMap(({ module, path }) =>
    [...module.resources].flatMap(([name, { address, block }]) => {
      const old = earlier.get(module.folder)?.resources.get(name)?.block;
      const same = old === block || (old && textAt(before, old.range) === textAt(after, block.range));
      return same ? [] : [{ module: path.map((call) => ({ call, key: SINGLE })), resource: address, key: SINGLE }];
    }),
  );
}
