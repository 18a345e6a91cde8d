import { defineCommand } from '../command.ts';
import { APPLY_FLAGS, applyPlanFile, planThenApply } from '../run/apply-flow.ts';

export const command = defineCommand({
  operands: { usage: '[PLAN]', min: 0, max: 1 },
  description: 'Makes a plan, asks, and applies it. Given a saved plan, it applies exactly that without asking.',
  flags: APPLY_FLAGS,
  run(input, cli) {
    const [file] = input.operands;
    return file === undefined ? planThenApply(input, cli) : applyPlanFile(file, input, cli);
  },
});
