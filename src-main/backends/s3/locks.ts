// The lock file and the DynamoDB lock. Where both are set up, a run holds both.
import { cannotUnlock, LockHeld, requireHolder, type StateStore } from '../backend.ts';
import { parseLockInfo, printLockInfo, type LockInfo } from '../lock-info.ts';

/** A place for one lock note. */
export interface LockSlot {
  read(): Promise<string | undefined>;
  /** False if it is taken. */
  create(note: string): Promise<boolean>;
  remove(note: string): Promise<void>;
}

async function holderOf(slot: LockSlot): Promise<LockInfo | undefined> {
  const note = await slot.read();
  return note === undefined ? undefined : parseLockInfo(note);
}

async function free(slots: readonly LockSlot[], id: string): Promise<void> {
  for (const slot of slots.toReversed()) {
    const note = await slot.read();
    if (note !== undefined && parseLockInfo(note).ID === id) await slot.remove(note);
  }
}

export function slotLocks(
  slots: readonly LockSlot[],
  path: string,
  location: string,
): Pick<StateStore, 'lock' | 'holder' | 'forceUnlock'> {
  const holders = (): Promise<(LockInfo | undefined)[]> => Promise.all(slots.map(holderOf));

  async function take(slot: LockSlot, info: LockInfo): Promise<void> {
    if (await slot.create(printLockInfo({ ...info, Path: path }))) return;
    const holder = await holderOf(slot);
    // A request that the SDK repeated meets the lock that its first attempt took.
    if (holder?.ID !== info.ID) throw new LockHeld(location, holder);
  }

  return {
    holder: async () => (await holders()).find((holder) => holder !== undefined),

    async lock(info) {
      if (slots.length === 0) return undefined;
      for (const [index, slot] of slots.entries()) {
        await take(slot, info).catch(async (thrown: unknown) => {
          await free(slots.slice(0, index), info.ID);
          throw thrown;
        });
      }
      return {
        isHeld: async () => (await holders()).every((holder) => holder?.ID === info.ID),
        release: () => free(slots, info.ID),
      };
    },

    async forceUnlock(id) {
      if (slots.length === 0)
        throw cannotUnlock('The backend has neither "use_lockfile" nor "dynamodb_table", so it takes no locks.');
      const present = (await holders()).filter((holder) => holder !== undefined);
      requireHolder(present.find(({ ID }) => ID === id) ?? present[0], id, location);
      await free(slots, id);
    },
  };
}
