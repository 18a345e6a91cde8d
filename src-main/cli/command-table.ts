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
  entry('init', 'Install providers and modules, and set up the backend', () => import('./commands/init.ts')),
  entry('validate', 'Check the configuration', () => import('./commands/validate.ts')),
  entry('plan', 'Show what an apply would do', () => import('./commands/plan.ts')),
  entry('apply', 'Create and change infrastructure', () => import('./commands/apply.ts')),
  entry('destroy', 'Destroy all infrastructure in the state', () => import('./commands/destroy.ts')),
  entry('import', 'Put an existing object into the state', () => import('./commands/import.ts')),
  entry('refresh', 'Bring the state up to date', () => import('./commands/refresh.ts')),

  // Reading and tidying a project
  entry('show', 'Show a state or a saved plan', () => import('./commands/show.ts')),
  entry('output', 'Print the outputs', () => import('./commands/output.ts')),
  entry('console', 'Evaluate expressions', () => import('./commands/console.ts')),
  entry('graph', 'Print the dependency graph', () => import('./commands/graph.ts')),
  entry('get', 'Install modules', () => import('./commands/get.ts')),
  entry('version', 'Print the version', () => import('./commands/version.ts')),
  entry('fmt', 'Rewrite files in the standard layout', () => import('./commands/fmt.ts')),

  // State and workspaces
  entry('state list', 'List the resources in the state', () => import('./commands/state/list.ts')),
  entry('state show', 'Show one resource in the state', () => import('./commands/state/show.ts')),
  entry('state mv', 'Give resources new addresses in the state', () => import('./commands/state/mv.ts')),
  entry('state rm', 'Forget resources without destroying them', () => import('./commands/state/rm.ts')),
  entry('state pull', 'Print the state', () => import('./commands/state/pull.ts')),
  entry('state push', 'Store a state file', () => import('./commands/state/push.ts')),
  entry('state replace-provider', 'Hand resources to another provider', () => import('./commands/state/replace-provider.ts')),
  entry('taint', 'Mark an instance for replacement', () => import('./commands/taint.ts')),
  entry('untaint', 'Take the tainted mark off an instance', () => import('./commands/untaint.ts')),
  entry('force-unlock', 'Free a lock that a dead run has left', () => import('./commands/force-unlock.ts')),
  entry('workspace list', 'List the workspaces', () => import('./commands/workspace/list.ts')),
  entry('workspace show', 'Print the selected workspace', () => import('./commands/workspace/show.ts')),
  entry('workspace new', 'Make a workspace', () => import('./commands/workspace/new.ts')),
  entry('workspace select', 'Switch to a workspace', () => import('./commands/workspace/select.ts')),
  entry('workspace delete', 'Delete a workspace', () => import('./commands/workspace/delete.ts')),

  // Providers and registries
  entry('providers', 'Show which providers the modules and the state need', () => import('./commands/providers/tree.ts')),
  entry('providers schema', "Print the providers' schemas", () => import('./commands/providers/schema.ts')),
  entry('providers lock', 'Record hashes for more platforms in the lock file', () => import('./commands/providers/lock.ts')),
  entry('providers mirror', 'Save the needed providers in a mirror folder', () => import('./commands/providers/mirror.ts')),
  entry('login', 'Get and store a token for a host', () => import('./commands/login.ts')),
  entry('logout', "Forget a host's token", () => import('./commands/logout.ts')),

  // Tests
  entry('test', 'Run the tests of a module', () => import('./commands/test.ts')),

  // Editing
  entry('edit', 'Add, set, connect, rename, remove or extract blocks', () => import('./commands/edit.ts')),

  // Diagrams
  entry('diagram', 'Draw the project, a plan or a state', () => import('./commands/diagram.ts')),

  // The window
  entry('', 'Open the window', () => import('./commands/window.ts')),
  entry('web', 'Serve the window to a browser on this computer', () => import('./commands/web.ts')),

]);
