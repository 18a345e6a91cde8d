/** One file's whole text before and after an edit, byte order mark included. Undefined means "no such file". */
export interface FileChange {
  /** Relative to the root module's folder, with forward slashes. */
  readonly file: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export function invert(changes: readonly FileChange[]): FileChange[] {
  return changes.map(({ file, before, after }) => ({ file, before: after, after: before }));
}
