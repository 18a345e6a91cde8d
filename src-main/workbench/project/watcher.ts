// Watches the folders that hold what was read. Folders, not files: editors save by renaming, and files come and go.
import { existsSync, realpathSync } from 'node:fs';
import { watch, type FSWatcher } from 'chokidar';
import { throttled, type Throttled } from '../throttled.ts';

export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #changed = new Set<string>();
  readonly #report: Throttled;
  readonly #onReady: () => void;
  #closed = false;

  /** `onChange` gets absolute paths. `onReady` covers the gap between reading a folder and watching it. */
  constructor(onChange: (paths: readonly string[]) => void, onReady: () => void) {
    this.#onReady = onReady;
    this.#report = throttled(() => {
      const paths = [...this.#changed];
      this.#changed.clear();
      onChange(paths);
    });
  }

  add(path: string): void {
    if (this.#closed || !existsSync(path)) return;
    const folder = realpathSync(path);
    if (this.#watchers.has(folder)) return;
    const watcher = watch(folder, { depth: 0, ignoreInitial: true, followSymlinks: false })
      .on('all', (event, changed) => {
        // A folder that a checkout removes and brings back is another folder to the system.
        if (event === 'unlinkDir') this.#drop(changed);
        this.#changed.add(changed);
        this.#report.soon();
      })
      .once('ready', this.#onReady)
      // Files are compared again before every write and every apply, so a lost watch costs only freshness.
      .on('error', () => undefined);
    this.#watchers.set(folder, watcher);
  }

  #drop(folder: string): void {
    void this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  close(): void {
    this.#closed = true;
    this.#report.cancel();
    for (const folder of this.#watchers.keys()) this.#drop(folder);
  }
}
