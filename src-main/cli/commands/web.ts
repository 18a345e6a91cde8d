import { resolve } from 'node:path';
import { runWebHost } from '../../web/run.ts';
import { defineCommand } from '../command.ts';
import { integerFlag, switchFlag } from '../flags.ts';

export const command = defineCommand({
  operands: { usage: '[FOLDER]', min: 0, max: 1 },
  description:
    'Serves the window on 127.0.0.1 and prints its address, which holds a token that is new for each launch.',
  flags: {
    port: integerFlag('N', 'Listen on this port instead of a free one.', 0),
    open: switchFlag('Open the address in the browser.', true),
  },
  async run({ flags, operands: [folder] }, cli) {
    await runWebHost({
      folder: folder === undefined ? undefined : resolve(cli.folder, folder),
      port: flags.port,
      openBrowser: flags.open,
      environment: cli.environment,
      print: (line) => cli.terminal.print(line),
      signal: cli.signal,
    });
    return 0;
  },
});
