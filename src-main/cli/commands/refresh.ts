import { hasErrors } from '../../../shared/diagnostic.ts';
import { planAndApply } from '../../operations/apply.ts';
import { defineCommand } from '../command.ts';
import { loadFolder } from '../project.ts';
import { mayAsk } from '../questions.ts';
import { planOptions, TARGET_FLAGS } from '../run/plan-options.ts';
import { ENGINE_FLAGS, openView, VIEW_FLAGS, withRun } from '../run/settings.ts';

export const command = defineCommand({
  description:
    'Brings the state up to date with the infrastructure, without asking. "apply -refresh-only" shows the changes first.',
  flags: { ...TARGET_FLAGS, ...ENGINE_FLAGS, ...VIEW_FLAGS },
  async run(input, cli) {
    const { flags } = input;
    const view = await openView(flags, cli);
    const options = planOptions(
      { ...flags, destroy: false, 'refresh-only': true, refresh: true, replace: [] },
      cli.folder,
    );
    const project = await loadFolder(input, cli, { ask: mayAsk(flags.input && !flags.json, cli) });
    const applied = await withRun({ project, view, cli }, flags, (run) =>
      planAndApply(project, options, run, ({ diagnostics }) => {
        cli.report(diagnostics);
        return Promise.resolve(true);
      }),
    );
    cli.report(applied?.diagnostics ?? []);
    if (!applied || hasErrors(applied.diagnostics)) return 1;
    view.showOutputs(applied.state.outputs);
    return 0;
  },
});
