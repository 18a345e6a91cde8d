// Runs an edit command against an open project, as one undo step.
import { parseTarget } from '../../../shared/address/parse.ts';
import { targetContains } from '../../../shared/address/instance.ts';
import { withStorage } from '../../backends/open.ts';
import { readSnapshot } from '../../backends/session.ts';
import { reload } from '../../design/edit/check-draft.ts';
import { Draft, type WrittenMove } from '../../design/edit/draft.ts';
import { writeReverseMoves } from '../../design/edit/refactor/moves.ts';
import type { ConfigFiles } from '../../engine/config/source.ts';
import type { State } from '../../engine/state/state.ts';
import { invert, type FileChange } from '../documents/change.ts';
import type { Project } from '../project.ts';

/** Kept for undo, so it holds no trees. */
interface Done {
  readonly changes: readonly FileChange[];
  readonly moves: readonly WrittenMove[];
}

/** For questions. What is edited in it is thrown away. */
export async function draftOf(project: Project): Promise<Draft> {
  return new Draft(await project.configuration(), project.documents.files);
}

function isApplied({ module, to }: WrittenMove, state: State): boolean {
  const target = parseTarget(to);
  return [...state.objects.values()].some(({ address }) => {
    const isInModule = module.every((call, depth) => address.module[depth]?.call === call);
    return isInModule && target && targetContains(target, { ...address, module: address.module.slice(module.length) });
  });
}

/** The state is read afresh, as another program may have applied. If it cannot be read, all moves count as applied. */
async function appliedMoves(project: Project, moves: readonly WrittenMove[]): Promise<readonly WrittenMove[]> {
  if (moves.length === 0 || !project.trusted) return [];
  const { loaded } = await project.current();
  return withStorage(loaded, {}, readSnapshot).then(
    ({ state }) => moves.filter((move) => isApplied(move, state)),
    () => moves,
  );
}

function filesAfter(files: ConfigFiles, changes: readonly FileChange[]): ConfigFiles {
  const texts = new Map(changes.map(({ file, after }) => [file, after]));
  return {
    list: (folder) => files.list(folder),
    read: (file) => (texts.has(file) ? (texts.get(file) ?? '') : files.read(file)),
  };
}

/** The old text alone would destroy what has moved already, so reverse moves are written into it. */
async function undoWithReverseMoves(project: Project, done: Done): Promise<readonly FileChange[] | undefined> {
  const applied = await appliedMoves(project, done.moves);
  if (applied.length === 0) return undefined;
  const inverse = invert(done.changes);
  const files = filesAfter(project.documents.files, inverse);
  const draft = new Draft(await reload(await project.configuration(), files), files);
  writeReverseMoves(draft, applied);
  const changes = new Map(inverse.map((change) => [change.file, change]));
  for (const change of draft.changes())
    changes.set(change.file, { ...(changes.get(change.file) ?? change), after: change.after });
  return [...changes.values()];
}

export async function edit<Result>(
  project: Project,
  label: string,
  command: (draft: Draft) => Result | Promise<Result>,
  typing = false,
): Promise<Result> {
  let outcome: (Done & { readonly result: Result }) | undefined;
  const undo = async () => outcome && undoWithReverseMoves(project, outcome);
  await project.edit(
    label,
    async (configuration) => {
      const draft = new Draft(configuration, project.documents.files);
      const result = await command(draft);
      outcome = { result, changes: draft.changes(), moves: draft.moves };
      return outcome.changes;
    },
    { typing, undo },
  );
  if (!outcome) throw new Error(`The edit "${label}" did not run.`);
  return outcome.result;
}
