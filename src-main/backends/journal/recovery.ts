// What the journals of ended runs add to the stored state. Looking changes nothing; `settle` makes it last.
import { error, Refusal, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import type { Intent } from '../../engine/state/recorder.ts';
import { isEmptyState, objectKey, type State, type StoredObject } from '../../engine/state/state.ts';
import { writePrivateFile } from '../../system/files.ts';
import { sameObject, sameState } from '../format/compare.ts';
import type { StateFile } from '../state-file.ts';
import type { StateWriter } from '../state-writer.ts';
import { causeOf, type Storage } from '../storage.ts';
import { sealStateFile, type StoredState } from '../stored-state.ts';
import type { Entry } from './entries.ts';
import { createJournal, journalPaths, readJournal, removeJournal } from './file.ts';
import { applyUpdates, inFlightNotices, intentKey } from './progress.ts';

const NAMES_SHOWN = 50;

/** One journal, played to its end. */
interface Run {
  readonly file: StateFile | undefined;
  /** Digests of the states that the run may have left in the store, and whether each is all that it had to store. */
  readonly left: ReadonlyMap<string, { readonly final: boolean }>;
  /** Keys of the objects whose last change may not have reached the store. */
  readonly unstored: readonly string[];
  readonly reminders: readonly Diagnostic[];
}

export interface Recovery {
  /** Set when the journals hold changes that the store lacks. */
  readonly state: State | undefined;
  readonly notices: readonly Diagnostic[];
  /** Stores the recovered state and retires the journals, keeping what still has to be said. */
  settle(writer: StateWriter): Promise<void>;
  /** After an apply, whose user has seen them. */
  dropReminders(): Promise<void>;
}

function play(entries: readonly Entry[]): Run {
  let file: StateFile | undefined;
  let objects = new Map<string, StoredObject>();
  const left = new Map<string, { readonly final: boolean; readonly position: number }>();
  const changedAt = new Map<string, number>();
  const intents = new Map<string, Intent>();
  const reminders: Diagnostic[] = [];
  let storedUpTo = -1;

  for (const [position, entry] of entries.entries()) {
    switch (entry.kind) {
      case 'state':
        for (const [key, object] of file ? entry.file.state.objects : []) {
          if (!sameObject(object, objects.get(key))) changedAt.set(key, position);
        }
        file = entry.file;
        objects = new Map(file.state.objects);
        break;
      case 'intent':
        intents.set(intentKey(entry.intent), entry.intent);
        break;
      case 'record':
        applyUpdates(objects, entry.updates);
        for (const update of entry.updates) changedAt.set(objectKey(update.object), position);
        if (entry.settles) intents.delete(intentKey(entry.settles));
        break;
      case 'storing':
        left.set(entry.digest, { final: entry.final, position });
        break;
      case 'stored': {
        const mark = left.get(entry.digest) ?? { final: false, position: -1 };
        storedUpTo = mark.position;
        left.clear();
        left.set(entry.digest, mark);
        break;
      }
      case 'reminder':
        reminders.push(entry.notice);
    }
  }
  return {
    file: file && { ...file, state: { ...file.state, objects } },
    left,
    unstored: [...changedAt].filter(([, position]) => position > storedUpTo).map(([key]) => key),
    reminders: [...reminders, ...inFlightNotices([...intents.values()])],
  };
}

function differing(keys: Iterable<string>, ours: State, theirs: State | undefined): readonly string[] {
  return [...keys].filter((key) => {
    const object = ours.objects.get(key);
    const other = theirs?.objects.get(key);
    return object ? !sameObject(object, other) : other !== undefined;
  });
}

function listed(keys: readonly string[], state: State): string {
  return keys.map((key) => `  ${key}${state.objects.has(key) ? '' : ' (removed)'}`).join('\n');
}

function recoveredNotice(state: State, stored: State | undefined): Diagnostic {
  const keys = differing(new Set([...state.objects.keys(), ...(stored?.objects.keys() ?? [])]), state, stored);
  const more = keys.length > NAMES_SHOWN ? `\n  and ${keys.length - NAMES_SHOWN} more` : '';
  const list = keys.length > 0 ? `:\n\n${listed(keys.slice(0, NAMES_SHOWN), state)}${more}` : '.';
  const detail = `An earlier apply ended before it had stored all of its work. Its journal gave the rest${list}`;
  return warning('Recovered from an interrupted apply', detail);
}

function conflictNotice(keys: readonly string[], state: State, keptAs: string, settled: boolean): Diagnostic {
  const detail =
    'An apply on this machine ended before it had stored all of its work, and somebody has changed the state since. ' +
    `Its journal is therefore not replayed, and the state lacks these finished changes:\n\n${listed(keys, state)}\n\n` +
    `The state as that apply knew it ${settled ? 'is kept in' : 'will be written by the next plan to'} ${keptAs}. ` +
    'Import the objects that are still wanted, and delete the others by hand.';
  return warning('An interrupted apply could not be recovered', detail);
}

/** Whether the store holds a state that the run left there. Other tools put an empty one where they find none. */
function leftBy(run: Run, stored: StoredState | undefined): { readonly final: boolean } | undefined {
  const blank = !stored || (stored.file.serial <= 1 && isEmptyState(stored.file.state));
  return (stored && run.left.get(stored.digest)) ?? (blank ? run.left.get('') : undefined);
}

async function endedRuns(storage: Storage): Promise<ReadonlyMap<string, Run>> {
  const runs = new Map<string, Run>();
  for (const path of await journalPaths(storage)) {
    try {
      const entries = await readJournal(path, storage.encryption.state);
      if (entries) runs.set(path, play(entries));
    } catch (thrown) {
      const detail =
        `An earlier apply left the journal ${path}, which may name objects that the state lacks: ${causeOf(thrown)}\n\n` +
        'To go on without it, move the file elsewhere.';
      throw new Refusal(error('Cannot read the journal of an interrupted apply', detail));
    }
  }
  return runs;
}

export async function leaveReminders(storage: Storage, notices: readonly Diagnostic[]): Promise<void> {
  if (notices.length === 0) return;
  const journal = await createJournal(storage);
  try {
    await journal.append(...notices.map((notice) => ({ kind: 'reminder', notice }) as const));
  } finally {
    await journal.close();
  }
}

export async function findRecovery(
  storage: Storage,
  stored: StoredState | undefined,
  willSettle: boolean,
): Promise<Recovery> {
  const runs = await endedRuns(storage);
  const current = stored?.file.state;
  const kept = new Map<string, StateFile>();
  const reminders: Diagnostic[] = [];
  let state: State | undefined;
  let lineage = '';

  for (const [path, run] of runs) {
    reminders.push(...run.reminders);
    if (!run.file) continue;
    const mark = state ? undefined : leftBy(run, stored);
    if (mark) {
      const complete = mark.final || (current ? sameState(run.file.state, current) : isEmptyState(run.file.state));
      if (!complete) ({ state, lineage } = run.file);
      continue;
    }
    const missing = differing(run.unstored, run.file.state, state ?? current);
    if (missing.length === 0) continue;
    const keptAs = path.replace(/journal$/, 'tfstate');
    kept.set(keptAs, run.file);
    reminders.push(conflictNotice(missing, run.file.state, keptAs, willSettle));
  }

  const onlyReminders = [...runs.values()].every((run) => !run.file && run.reminders.length > 0);
  return {
    state,
    notices: state ? [recoveredNotice(state, current), ...reminders] : reminders,

    async settle(writer) {
      if (onlyReminders) return;
      for (const [path, file] of kept) {
        await writePrivateFile(path, (await sealStateFile(file, storage.encryption.state)).bytes);
      }
      if (state) {
        // A first state keeps the lineage that its run gave it, as in any copy that the run left.
        const file = { ...writer.next(state), ...(!stored && { lineage }) };
        await writer.write(await sealStateFile(file, storage.encryption.state));
      }
      await leaveReminders(storage, reminders);
      for (const path of runs.keys()) await removeJournal(path);
    },

    async dropReminders() {
      if (reminders.length === 0) return;
      const shown = new Set(reminders.map(({ detail }) => detail));
      for (const [path, run] of await endedRuns(storage)) {
        if (!run.file && run.reminders.every(({ detail }) => shown.has(detail))) await removeJournal(path);
      }
    },
  };
}
