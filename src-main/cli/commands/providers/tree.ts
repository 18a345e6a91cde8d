import { printProvider } from '../../../../shared/address/provider.ts';
import { refuseErrors } from '../../../../shared/diagnostic.ts';
import { parseConstraints, printConstraints } from '../../../../shared/versions.ts';
import type { ModuleNode } from '../../../engine/config/model.ts';
import { moduleRequirements } from '../../../engine/config/requirements.ts';
import { sortedBy } from '../../../operations/json/values.ts';
import { providersOfState } from '../../../operations/schemas.ts';
import { defineCommand } from '../../command.ts';
import { VARIABLE_FLAGS } from '../../common-flags.ts';
import { textFlag } from '../../flags.ts';
import { loadFolder } from '../../project.ts';
import { currentState } from '../../state-access.ts';

function branches({ module, children }: ModuleNode, registry: string): string[] {
  const providers = sortedBy(moduleRequirements(module, registry), ([name]) => name).map(([name, { constraints }]) => [
    `provider[${name}] ${printConstraints(constraints.flatMap((text) => parseConstraints(text) ?? []))}`.trimEnd(),
  ]);
  const calls = sortedBy(children, ([name]) => name).map(([name, child]) => [
    `module.${name}`,
    ...branches(child, registry),
  ]);
  return [...providers, ...calls].flatMap((lines, index, all) => {
    const [first, rest] = index === all.length - 1 ? ['└── ', '    '] : ['├── ', '│   '];
    return lines.map((line, row) => (row === 0 ? first : rest) + line);
  });
}

export const command = defineCommand({
  description:
    'Shows which providers each module requires, and which ones the state needs. See also "providers schema", "providers lock" and "providers mirror".',
  flags: { 'test-directory': textFlag('FOLDER', ''), ...VARIABLE_FLAGS },
  async run(input, cli) {
    const project = await loadFolder(input, cli);
    refuseErrors(project.fileDiagnostics);
    const { root, registry } = project.configuration;
    const stored = new Set(providersOfState(await currentState(project, undefined, cli)).map(printProvider));
    const lines = ['Providers required by configuration:', '.', ...branches(root, registry)];
    if (stored.size > 0)
      lines.push('', 'Providers required by state:', ...[...stored].sort().map((name) => `    provider[${name}]`));
    cli.terminal.print(lines.join('\n'));
    return 0;
  },
});
