// Groups of flags that several commands spread into their tables.
import type { VariableSource } from '../operations/variables.ts';
import { durationFlag, listFlag, switchFlag, textFlag, type Arguments, type FlagTable } from './flags.ts';

export const VARIABLE_FLAGS = {
  var: listFlag("'NAME=VALUE'", 'Set a variable of the root module. May be repeated.'),
  'var-file': listFlag('FILE', 'Read variables from a file, after the automatic ones. May be repeated.'),
};

export const LOCK_FLAGS = {
  lock: switchFlag('Do not lock the state. Unsafe if anyone else may be using it.', true),
  'lock-timeout': durationFlag('Wait this long for a held lock, such as 30s or 5m.'),
};

export const INPUT_FLAG = { input: switchFlag('Never ask: fail where an answer is needed.', true) };

export const STATE_FLAG = { state: textFlag('FILE', 'Read the state from this file (local backend only).') };

export const STATE_FILE_FLAGS = {
  ...STATE_FLAG,
  'state-out': textFlag('FILE', 'Write the state to this file instead (local backend only).'),
  backup: textFlag('FILE', 'Keep the earlier state in this file, or nowhere for "-" (local backend only).'),
};

/** `-var` and `-var-file` in the order written, because the later one wins. */
export function variableSources({ given }: Pick<Arguments<FlagTable>, 'given'>): VariableSource[] {
  return given.flatMap(({ name, text }): VariableSource[] => {
    if (name === 'var') return [{ kind: 'assignment', text }];
    return name === 'var-file' ? [{ kind: 'file', path: text }] : [];
  });
}
