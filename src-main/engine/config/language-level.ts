import { error, warning, type Diagnostic } from '../../../shared/diagnostic.ts';
import { parseConstraints, parseVersion, satisfies } from '../../../shared/versions.ts';
import type { Module } from './model.ts';

/** The version of the language that `required_version` is checked against. It is not Groundplan's own version. */
export const LANGUAGE_LEVEL = '1.11.5';
const LEVEL_VARIABLE = 'GROUNDPLAN_LANGUAGE_LEVEL';

export function checkRequiredVersions(modules: readonly Module[], environment: NodeJS.ProcessEnv): Diagnostic[] {
  const claimed = environment[LEVEL_VARIABLE] || LANGUAGE_LEVEL;
  const level = parseVersion(claimed);
  if (!level) return [error('Invalid language level', `${LEVEL_VARIABLE} is "${claimed}", which is not a version.`)];
  const diagnostics: Diagnostic[] = [];
  if (claimed !== LANGUAGE_LEVEL) {
    const detail = `required_version is checked against ${claimed}, but Groundplan implements the language of OpenTofu ${LANGUAGE_LEVEL}.`;
    diagnostics.push(warning(`${LEVEL_VARIABLE} is set`, detail));
  }
  for (const { constraint, range } of modules.flatMap((module) => module.requiredVersions)) {
    const constraints = parseConstraints(constraint);
    if (!constraints || satisfies(level, constraints)) continue;
    const detail = `This module requires "${constraint}", and the language level is ${claimed}. Change the constraint, or name another level in ${LEVEL_VARIABLE}.`;
    diagnostics.push(error('Unsupported language version', detail, range));
  }
  return diagnostics;
}
