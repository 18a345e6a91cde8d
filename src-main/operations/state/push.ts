// `state push`: stores a state file, if it continues the stored history.
import { error, Refusal } from '../../../shared/diagnostic.ts';
import { NO_ENCRYPTION } from '../../backends/encryption/cipher.ts';
import { isSealed } from '../../backends/encryption/envelope.ts';
import { sameState } from '../../backends/format/compare.ts';
import type { Session } from '../../backends/session.ts';
import type { StateFile } from '../../backends/state-file.ts';
import type { Storage } from '../../backends/storage.ts';
import { openStateFile } from '../../backends/stored-state.ts';
import { isEmptyState } from '../../engine/state/state.ts';

/** `state pull` prints plain text, and `errored.tfstate` is encrypted if the state is: both can be handed in. */
export async function readGivenState(bytes: Uint8Array, name: string, { encryption }: Storage): Promise<StateFile> {
  return (await openStateFile(bytes, name, isSealed(bytes) ? encryption.state : NO_ENCRYPTION)).file;
}

function objection(given: StateFile, stored: StateFile): string | undefined {
  if (isEmptyState(stored.state) || stored.lineage === '') return undefined;
  if (given.lineage !== stored.lineage)
    return `Its lineage is "${given.lineage}", and the stored state's is "${stored.lineage}".`;
  if (given.serial < stored.serial)
    return `Its serial is ${given.serial}, and the stored state is newer, at ${stored.serial}.`;
  if (given.serial > stored.serial) return undefined;
  return `It has the serial of the stored state, ${stored.serial}, but other content.`;
}

export async function pushState(session: Session, given: StateFile, force: boolean): Promise<void> {
  const stored = session.snapshot.file;
  // As when a journal has already recovered what errored.tfstate holds.
  if (given.lineage === stored.lineage && given.serial <= stored.serial && sameState(given.state, stored.state)) return;
  const problem = force ? undefined : objection(given, stored);
  if (problem)
    throw new Refusal(error('The state was not pushed', `${problem} Add -force to overwrite the stored state.`));
  await session.replace(given);
}
