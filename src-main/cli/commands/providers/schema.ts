import { refuseErrors } from '../../../../shared/diagnostic.ts';
import { providerRequirements } from '../../../engine/config/requirements.ts';
import { providerSchemasData } from '../../../operations/json/provider-schemas.ts';
import { loadSchemas, providersOfState } from '../../../operations/schemas.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';
import { switchFlag, usageError } from '../../flags.ts';
import { loadFolder, withProviders } from '../../project.ts';
import { currentState } from '../../state-access.ts';

export const command = defineCommand({
  description: 'Prints the schemas of the providers that the configuration and the state need.',
  flags: { json: switchFlag('Print JSON. This is the only form, and it has to be asked for.'), ...VARIABLE_FLAGS },
  async run(input, cli) {
    if (!input.flags.json) throw usageError('Missing option', 'This command needs -json.');
    const project = await loadFolder(input, cli);
    refuseErrors(project.fileDiagnostics);
    const required = [...providerRequirements(project.configuration).values()].map(({ provider }) => provider);
    const stored = providersOfState(await currentState(project, undefined, cli));
    const schemas = await withProviders(project, (host) => loadSchemas(host, [...required, ...stored]));
    cli.terminal.print(JSON.stringify(providerSchemasData(schemas)));
    return 0;
  },
});
