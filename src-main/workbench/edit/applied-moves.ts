// An address that some workspace's state holds must not leave the code without a `moved` block.
import { printLocal, type NodeAddress } from '../../../shared/address/node.ts';
import { parseTarget } from '../../../shared/address/parse.ts';
import { targetContains, type ModulePath } from '../../../shared/address/instance.ts';
import { filledWorkspaces } from '../../backends/migrate.ts';
import { withStorage } from '../../backends/open.ts';
import type { WrittenMove } from '../../design/edit/draft.ts';
import type { Project } from '../project.ts';

type Holds = (module: ModulePath, target: string) => boolean;

/** Read afresh, as another program may have applied. States that cannot be read, or may not be yet, hold anything. */
async function storedInAnyWorkspace(project: Project): Promise<Holds> {
  const { loaded } = await project.current();
  // A key provider may be a program, so one that may have come from outside waits for the person's click.
  const mayRead = project.trusted && !(project.outside.unconfirmed && loaded.configuration.root.module.encryption);
  const snapshots = mayRead ? await withStorage(loaded, {}, filledWorkspaces).catch(() => undefined) : undefined;
  if (!snapshots) return () => true;
  const addresses = [...snapshots.values()].flatMap(({ state }) =>
    [...state.objects.values()].map(({ address }) => address),
  );
  return (module, printed) => {
    const target = parseTarget(printed);
    return addresses.some((address) => {
      const isInModule = module.every((call, depth) => address.module[depth]?.call === call);
      return (
        isInModule && target && targetContains(target, { ...address, module: address.module.slice(module.length) })
      );
    });
  };
}

export async function mayBeStored(project: Project, node: NodeAddress): Promise<boolean> {
  return (await storedInAnyWorkspace(project))(node.module, printLocal(node));
}

export async function appliedMoves(project: Project, moves: readonly WrittenMove[]): Promise<readonly WrittenMove[]> {
  // Nothing has been applied from a folder that is only being looked at.
  if (moves.length === 0 || !project.trusted) return [];
  const holds = await storedInAnyWorkspace(project);
  return moves.filter(({ module, to }) => holds(module, to));
}
