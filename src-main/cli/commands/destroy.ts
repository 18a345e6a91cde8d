import { defineCommand } from '../command.ts';
import { APPLY_FLAGS, planThenApply } from '../run/apply-flow.ts';

const { destroy: _destroy, 'refresh-only': _refreshOnly, replace: _replace, ...FLAGS } = APPLY_FLAGS;

export const command = defineCommand({
  description: 'Destroys everything in the state, after showing the plan and asking. The same as "apply -destroy".',
  flags: FLAGS,
  run(input, cli) {
    return planThenApply(
      { ...input, flags: { ...input.flags, destroy: true, 'refresh-only': false, replace: [] } },
      cli,
    );
  },
});
