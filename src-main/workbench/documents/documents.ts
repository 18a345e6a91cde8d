// A project's files as the person sees them: what is saved, with unsettled text laid over it.
import { hash } from 'node:crypto';
import type { DocumentView } from '../../../shared/api/documents.ts';
import { error, Refusal } from '../../../shared/diagnostic.ts';
import type { ConfigFiles } from '../../engine/config/source.ts';
import type { FileChange } from './change.ts';
import { History, type Step } from './history.ts';
import { judgeChanges } from './judge.ts';
import { writeChanges } from './write.ts';

const SETTLES_IN_FLIGHT = 8;

interface Unsettled {
  readonly text: string;
  /** The hash of the saved text that it stems from. Any other saved text is a clash. */
  readonly base: string;
  /** The form's edit that made it. Text from the code pane has none, and is not judged. */
  readonly label?: string;
}

function hashOf(text: string | undefined): string {
  return text === undefined ? 'missing' : hash('sha256', text, 'base64url');
}

export class Documents {
  readonly history = new History();
  readonly #folder: string;
  readonly #disk: ConfigFiles;
  readonly #onWritten: (changes: readonly FileChange[]) => void;
  readonly #unsettled = new Map<string, Unsettled>();
  /** What settling has replaced: typing that was already on its way still names the older text as its base. */
  readonly #settled = new Map<string, { readonly from: readonly string[]; readonly to: string }>();

  /** The saved files with the unsettled text over them. */
  readonly files: ConfigFiles = {
    list: (folder) => this.#disk.list(folder),
    read: (file) => this.#unsettled.get(file)?.text ?? this.#disk.read(file),
  };

  constructor(folder: string, disk: ConfigFiles, onWritten: (changes: readonly FileChange[]) => void) {
    this.#folder = folder;
    this.#disk = disk;
    this.#onWritten = onWritten;
  }

  get unsettledFiles(): readonly string[] {
    return [...this.#unsettled.keys()];
  }

  savedText(file: string): string | undefined {
    const text = this.#disk.read(file);
    return typeof text === 'string' ? text : undefined;
  }

  /** Undefined if the file is missing or unreadable. */
  text(file: string): string | undefined {
    return this.#unsettled.get(file)?.text ?? this.savedText(file);
  }

  view(file: string): DocumentView {
    const typed = this.#unsettled.get(file);
    const saved = this.savedText(file);
    const savedHash = hashOf(saved);
    return {
      file,
      text: typed?.text ?? saved ?? '',
      hash: typed ? hashOf(typed.text) : savedHash,
      base: typed?.base ?? savedHash,
      unsettled: typed !== undefined,
      clash: typed !== undefined && typed.base !== savedHash,
    };
  }

  type(file: string, text: string, base: string): void {
    const settled = this.#settled.get(file);
    this.#hold(file, {
      text,
      base: this.#unsettled.get(file)?.base ?? (settled?.from.includes(base) ? settled.to : base),
    });
  }

  /** Holds a form's edit as unsettled text. */
  preview(label: string, changes: readonly FileChange[]): void {
    for (const { file, before, after = '' } of changes) {
      const typed = this.#unsettled.get(file);
      this.#hold(file, { text: after, base: typed?.base ?? hashOf(before), label: typed ? typed.label : label });
    }
  }

  #hold(file: string, typed: Unsettled): void {
    if (typed.text === this.savedText(file)) this.#unsettled.delete(file);
    else this.#unsettled.set(file, typed);
  }

  /** Writes all unsettled text as one step, or none of it. */
  async settle(): Promise<void> {
    const held = [...this.#unsettled];
    if (held.length === 0) return;
    const changes = held.map(([file, { text, base }]) => {
      const before = this.savedText(file);
      if (hashOf(before) === base) return { file, before, after: text };
      const advice = 'Your text is not saved yet. Choose above the code which version to keep.';
      throw new Refusal(error(`${file} has changed on disk`, advice));
    });
    await judgeChanges(changes.filter(({ file }) => this.#unsettled.get(file)?.label !== undefined));
    const earlier = new Map(this.#settled);
    this.#write(changes);
    this.#unsettled.clear();
    for (const { file, before, after } of changes) {
      const last = earlier.get(file);
      const older = last?.to === hashOf(before) ? last.from.slice(-SETTLES_IN_FLIGHT) : [];
      this.#settled.set(file, { from: [...older, hashOf(before)], to: hashOf(after) });
    }
    this.history.record({ label: held[0]?.[1].label ?? 'Typing', changes });
  }

  /** Keeping "mine" is an undo step like any other, so the other program's text can be had back. */
  async resolveClash(file: string, keep: 'mine' | 'theirs'): Promise<void> {
    const typed = this.#unsettled.get(file);
    if (!typed) return;
    if (keep === 'theirs') this.#unsettled.delete(file);
    else this.#hold(file, { text: typed.text, base: hashOf(this.savedText(file)) });
    if (!this.unsettledFiles.some((other) => this.view(other).clash)) await this.settle();
  }

  /** Judges and writes a gesture. Unsettled text must have been settled first. */
  async apply(step: Step): Promise<void> {
    const changes = step.changes.filter(({ before, after }) => before !== after);
    if (changes.length === 0) return;
    await judgeChanges(changes);
    this.#write(changes);
    this.history.record({ ...step, changes });
  }

  /** Writes what follows from the latest step, as part of that step. */
  amend(changes: readonly FileChange[]): void {
    if (changes.length === 0) return;
    this.#write(changes);
    this.history.extend(changes);
  }

  async undo(): Promise<void> {
    // A form's text that cannot be settled would block every later edit, so undo simply drops it.
    const fromForms = [...this.#unsettled].filter(([, { label }]) => label !== undefined);
    try {
      await this.settle();
    } catch (thrown) {
      if (fromForms.length === 0) throw thrown;
      return fromForms.forEach(([file]) => this.#unsettled.delete(file));
    }
    await this.history.undo((changes) => this.#write(changes));
  }

  async redo(): Promise<void> {
    await this.settle();
    this.history.redo((changes) => this.#write(changes));
  }

  #write(changes: readonly FileChange[]): void {
    writeChanges(this.#folder, changes);
    for (const { file } of changes) this.#settled.delete(file);
    this.#onWritten(changes);
  }
}
