import { markingCommand } from './state/marking.ts';

export const command = markingCommand('untaint', 'Takes the tainted mark off an instance, so that it is not replaced.');
