import { error, messageOf, Refusal, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { tokenVariable } from '../../install/cli-config/credentials.ts';
import { configFileOverride, credentialsFile } from '../../install/cli-config/locations.ts';
import { loginService, obtainToken } from '../../install/network/oauth.ts';
import { asFolder, Registries, webUrl } from '../../install/network/registries.ts';
import { openInBrowser } from '../../web/open-browser.ts';
import { defineCommand, type Invocation } from '../command.ts';
import { usageError } from '../flags.ts';
import { mayAsk } from '../questions.ts';
import { openTokenStore, saveToken, type TokenStore } from '../token-store.ts';

async function askForToken(
  { host, config, environment }: TokenStore,
  cli: Invocation,
  finished: AbortSignal,
): Promise<string> {
  // An old token may be the very reason for this login, so discovery goes without it.
  const registries = new Registries(environment, config, cli.signal, { anonymous: true });
  const { base, services } = await registries.discover(host);
  const show = (page: URL): void => {
    cli.terminal.print(`Open this page if your browser does not:\n  ${page.href}`);
    openInBrowser(page.href, environment, finished);
  };
  const service = loginService(services.get('login.v1'));
  if (service) return obtainToken(service, { base, http: registries.http, show, signal: cli.signal });

  // Hosts with the API of Terraform Enterprise issue tokens on a settings page.
  const api = services.get('tfe.v2');
  if (typeof api !== 'string')
    throw new Error('it offers no login; put a token in a TF_TOKEN_ variable or a credentials block');
  show(new URL('/app/settings/tokens?source=terraform-login', base));
  const token = (await cli.terminal.ask(`Token for ${host}: `, { secret: true }))?.trim();
  if (!token) throw new Error('no token was given');
  await registries.http.read({
    url: new URL('account/details', asFolder(webUrl(api, base))),
    authorization: `Bearer ${token}`,
  });
  return token;
}

function shadowWarnings({ host, environment, config }: TokenStore): Diagnostic[] {
  const variable = tokenVariable(host, environment);
  if (variable !== undefined) return [warning('The new token is not used yet', `${variable} is set, and comes first.`)];
  if (configFileOverride(environment) === undefined || config.credentialsHelper) return [];
  return [warning('The new token is not used yet', 'While TF_CLI_CONFIG_FILE is set, no other file is read.')];
}

export const command = defineCommand({
  operands: { usage: 'HOST', min: 1, max: 1 },
  description: 'Gets a token for a registry or backend host through the browser, and stores it where OpenTofu does.',
  flags: {},
  async run({ operands }, cli) {
    if (!mayAsk(true, cli))
      throw usageError('Login is interactive', 'In automation, set a TF_TOKEN_ variable instead.');
    const store = openTokenStore(operands, cli);
    const helper = store.config.credentialsHelper;
    const place = helper
      ? `by the credentials helper "${helper.name}"`
      : `as plain text in ${credentialsFile(cli.environment)}`;
    cli.terminal.print(`A token for ${store.host} will be stored ${place}.`);
    if ((await cli.terminal.ask('Go on? Only "yes" is accepted: '))?.trim().toLowerCase() !== 'yes') {
      throw new Refusal(error('Login cancelled', 'Nothing was stored.'));
    }
    const finished = new AbortController();
    const token = await askForToken(store, cli, finished.signal)
      .catch((thrown: unknown) => {
        throw new Refusal(error('Login failed', `${store.host}: ${messageOf(thrown)}.`));
      })
      .finally(() => finished.abort());
    cli.terminal.print(`The token for ${store.host} is stored in ${await saveToken(store, token)}.`);
    cli.report(shadowWarnings(store));
    return 0;
  },
});
