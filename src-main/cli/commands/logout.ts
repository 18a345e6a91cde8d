import { defineCommand } from '../command.ts';
import { openTokenStore, saveToken } from '../token-store.ts';

export const command = defineCommand({
  operands: { usage: 'HOST', min: 1, max: 1 },
  description: "Forgets a host's token on this machine. The token stays valid until it is revoked at the host.",
  flags: {},
  async run({ operands }, cli) {
    const store = openTokenStore(operands, cli);
    const place = await saveToken(store, undefined);
    cli.terminal.print(
      place ? `The token for ${store.host} was removed from ${place}.` : `No token is stored for ${store.host}.`,
    );
    return 0;
  },
});
