import type { InstallEvent } from '../install/context.ts';
import type { Invocation } from './command.ts';
import { openJsonStream } from './json-stream.ts';
import { printable } from './print/printable.ts';

export interface InstallView {
  readonly report: (line: string) => void;
  readonly observe: (event: InstallEvent) => void;
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

export function openInstallView(json: boolean, cli: Invocation): InstallView {
  const stream = json ? openJsonStream(cli) : undefined;
  const report = (line: string): void => (stream ? stream.emit('output', line) : cli.terminal.print(printable(line)));
  const downloads = new Map<string, string>();

  function observe(event: InstallEvent): void {
    const subject = `${event.subject} ${event.name}${event.version === undefined ? '' : ` ${event.version}`}`;
    if (event.stage === 'progress') {
      const total = event.total === undefined ? '' : ` of ${megabytes(event.total)}`;
      downloads.set(subject, `  ${subject}: ${megabytes(event.received)}${total} MB`);
    } else downloads.delete(subject);
    if (!stream) cli.terminal.showStatus([...downloads.values()]);
    if (event.stage === 'started') report(`- Fetching ${subject} from ${event.origin}`);
    if (event.stage === 'installed') report(`- Installed ${subject} (${event.note})`);
    if (event.stage === 'reused') report(`- Using the installed ${subject}`);
  }

  return { report, observe };
}
