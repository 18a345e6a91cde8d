// Each command is one file that exports `command`, and is loaded only when it runs.
import type { Command } from './command.ts';

export interface CommandEntry {
  readonly summary: string;
  readonly load: () => Promise<{ readonly command: Command }>;
}

function entry(name: string, summary: string, load: CommandEntry['load']): [string, CommandEntry] {
  return [name, { summary, load }];
}

/** A name of two words is a subcommand. The empty name is `groundplan [FOLDER]`. */
// prettier-ignore
export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map([
  // The life cycle

  // Reading and tidying a project
  entry('fmt', 'Rewrite files in the standard layout', () => import('./commands/fmt.ts')),

  // State and workspaces

  // Providers and registries

  // Tests

  // Editing

  // Diagrams

  // The window
  entry('', 'Open the window', () => import('./commands/window.ts')),
  entry('web', 'Serve the window to a browser on this computer', () => import('./commands/web.ts')),

]);
