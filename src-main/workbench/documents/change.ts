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

/** The changes that do `first` and then `later`. */
export function combine(first: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const byFile = new Map(first.map((change) => [change.file, change]));
  for (const change of later) byFile.set(change.file, { ...(byFile.get(change.file) ?? change), after: change.after });
  return [...byFile.values()];
}
