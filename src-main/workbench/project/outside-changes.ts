// Tells the person's own edits from those of another program. It goes by what is read, and not by the watcher,
// whose news may come later than the next plan.
import { statSync } from 'node:fs';
import type { FileChange } from '../documents/change.ts';

export function stampOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return 'missing';
  }
}

export class OutsideChanges {
  /** Set by an outside change, and cleared when the person has agreed to what it brought. */
  unconfirmed = false;
  #texts: Map<string, string> | undefined;
  readonly #stamps = new Map<string, string>();

  confirm(): void {
    this.hasStaleRead();
    this.unconfirmed = false;
  }

  noteWritten(changes: readonly FileChange[]): void {
    for (const { file, after } of changes) {
      if (after === undefined) this.#texts?.delete(file);
      else this.#texts?.set(file, after);
    }
  }

  /** `loaded` is every text that a load read; `exists` tells a removed file from one that is no longer needed. */
  noteLoaded(
    loaded: ReadonlyMap<string, string>,
    unsettled: readonly string[],
    exists: (file: string) => boolean,
  ): void {
    const first = this.#texts === undefined;
    const known = (this.#texts ??= new Map<string, string>());
    for (const [file, text] of loaded) {
      if (unsettled.includes(file) || known.get(file) === text) continue;
      known.set(file, text);
      if (!first) this.unconfirmed = true;
    }
    for (const file of known.keys()) {
      if (!loaded.has(file) && !exists(file)) this.unconfirmed = known.delete(file);
    }
  }

  /** For files that are read in other ways: by a function, or by the installer. Returns whether it has changed. */
  noteRead(path: string): boolean {
    const known = this.#stamps.get(path);
    const stamp = stampOf(path);
    this.#stamps.set(path, stamp);
    const changed = known !== undefined && known !== stamp;
    this.unconfirmed ||= changed;
    return changed;
  }

  hasStaleRead(): boolean {
    return [...this.#stamps.keys()].filter((path) => this.noteRead(path)).length > 0;
  }
}
