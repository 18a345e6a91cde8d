import { markingCommand } from './state/marking.ts';

export const command = markingCommand(
  'taint',
  'Marks an instance as damaged, so that the next apply replaces it. "apply -replace=ADDRESS" does that in one step.',
);
