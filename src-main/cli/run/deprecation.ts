// `-deprecation`: which warnings about deprecated variables and outputs are shown.
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import { modulesOf } from '../../engine/config/load.ts';
import type { Configuration } from '../../engine/config/model.ts';
import type { Flag } from '../flags.ts';

const LEVELS = ['module:all', 'module:local', 'module:none'] as const;
type Level = (typeof LEVELS)[number];

const DEPRECATION = /^The (variable|output) "(.*)" is deprecated$/;

export const deprecationFlag: Flag<Level> = {
  placeholder: 'module:all|local|none',
  help: 'Warn of deprecated variables and outputs in all modules, only in local ones, or not at all.',
  initial: 'module:all',
  expects: LEVELS.join(', '),
  read: (text) => LEVELS.find((level) => level === text),
};

export function isWantedWarning(
  { severity, summary, detail }: Diagnostic,
  level: Level,
  configuration: Configuration,
): boolean {
  const [, kind, name = ''] = DEPRECATION.exec(summary) ?? [];
  if (level === 'module:all' || severity === 'error' || kind === undefined) return true;
  if (level === 'module:none') return false;
  const local = modulesOf(configuration).filter(({ origin }) => !origin?.installed);
  return local.some(
    ({ module }) => (kind === 'output' ? module.outputs : module.variables).get(name)?.deprecated === detail,
  );
}
