import { COMMANDS } from './command-table.ts';
import type { Command } from './command.ts';
import type { Flag } from './flags.ts';
import { wrap } from './print/wrap.ts';

const WIDTH = 100;
const MAX_TERM_WIDTH = 28;

function columns(rows: readonly (readonly [string, string])[]): string[] {
  const termWidth = Math.min(MAX_TERM_WIDTH, Math.max(...rows.map(([term]) => term.length))) + 2;
  const margin = ' '.repeat(termWidth + 2);
  return rows.flatMap(([term, text]) => {
    const [first = '', ...rest] = wrap(text, WIDTH - margin.length);
    const head = term.length < termWidth ? [`  ${term.padEnd(termWidth)}${first}`] : [`  ${term}`, margin + first];
    return [...head, ...rest.map((line) => margin + line)];
  });
}

function flagTerm(name: string, flag: Flag<unknown>): string {
  if (flag.placeholder !== undefined) return `-${name}=${flag.placeholder}`;
  return flag.initial === true ? `-${name}=false` : `-${name}`;
}

function commandRows(prefix: string): [string, string][] {
  const names = [...COMMANDS].filter(([name]) => name !== '' && name.startsWith(prefix));
  return names.map(([name, { summary }]) => [name, summary]);
}

export function usageLine(name: string, command: Command): string {
  return ['groundplan', name, '[options]', command.operands?.usage].filter(Boolean).join(' ');
}

export function commandHelp(name: string, command: Command): string {
  const documented = Object.entries(command.flags).filter(([, flag]) => flag.help !== '');
  const options = documented.map(([flagName, flag]) => [flagTerm(flagName, flag), flag.help] as const);
  const subcommands = commandRows(`${name} `);
  return [
    `Usage: ${usageLine(name, command)}`,
    '',
    ...wrap(command.description, WIDTH),
    ...(subcommands.length > 0 ? ['', 'Subcommands:', ...columns(subcommands)] : []),
    '',
    'Options:',
    ...columns([...options, ['-no-color', 'Print without colour.']]),
  ].join('\n');
}

export function groupHelp(group: string): string {
  const rows = columns(commandRows(`${group} `));
  return [`Usage: groundplan ${group} SUBCOMMAND [options]`, '', 'Subcommands:', ...rows].join('\n');
}

export function generalHelp(): string {
  return [
    'Usage: groundplan [-chdir=FOLDER] COMMAND [options]',
    '       groundplan [FOLDER]      opens the window',
    '',
    'Commands:',
    ...columns(commandRows('')),
    '',
    'Options before the command:',
    ...columns([
      ['-chdir=FOLDER', 'Work in that folder.'],
      ['-help', 'Show this text, or after a command, its options.'],
      ['-version', 'The same as the version command.'],
    ]),
  ].join('\n');
}
