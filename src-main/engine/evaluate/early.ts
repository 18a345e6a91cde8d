// Values that are known before any provider runs. Module sources, backends and encryption may use only these.
import { error, hasErrors, type Diagnostic, type SourceRange } from '../../../shared/diagnostic.ts';
import type { Expression, Traversal } from '../../../shared/hcl/tree.ts';
import type { Module, ModuleCall, Variable } from '../config/model.ts';
import type { GivenValue } from '../context.ts';
import { builtInFunctions } from '../functions/library.ts';
import { parseReference, type Reference } from '../graph/reference.ts';
import { convert } from '../values/convert.ts';
import { NO_MARKS } from '../values/marks.ts';
import { STRING } from '../values/type.ts';
import type { Value } from '../values/value.ts';
import { findBuiltIn, pathValue, terraformValue } from './built-in-names.ts';
import { evaluate } from './expression.ts';
import type { Resolution, Scope } from './scope.ts';
import { variableValue } from './variable-value.ts';

export interface EarlySetting {
  /** Absolute: the root module's folder. */
  readonly folder: string;
  readonly module: Module;
  readonly workspace: string;
  readonly confineTo?: string;
}

type GivenTo = (variable: Variable, diagnostics: Diagnostic[]) => GivenValue | undefined;

const MAX_CHAIN = 200;

class EarlyScope implements Scope {
  readonly #setting: EarlySetting;
  readonly #givenTo: GivenTo;
  readonly #resolved = new Map<string, Resolution>();
  readonly #resolving = new Set<string>();

  constructor(setting: EarlySetting, givenTo: GivenTo) {
    this.#setting = setting;
    this.#givenTo = givenTo;
  }

  resolve(traversal: Traversal): Resolution {
    const { range } = traversal;
    const reference = parseReference(traversal);
    if ('summary' in reference) return { problem: reference };
    const name = `${traversal.root}.${'name' in reference ? reference.name : ''}`;
    const known = this.#resolved.get(name);
    if (known) return known;
    if (this.#resolving.has(name) || this.#resolving.size > MAX_CHAIN) {
      const detail = `${name} depends on itself, or on a chain of more than ${MAX_CHAIN} values.`;
      return { problem: error('Cycle', detail, range) };
    }
    const diagnostics: Diagnostic[] = [];
    this.#resolving.add(name);
    const value = this.#compute(reference, diagnostics);
    this.#resolving.delete(name);
    const problem = diagnostics.find(({ severity }) => severity === 'error');
    if (!value) {
      const detail =
        'This is needed before planning, so it may use only declared variables, locals, path and terraform.workspace.';
      return { problem: error('Value not known early enough', detail, range) };
    }
    const resolution = problem ? { problem } : { value, consumed: 1 };
    this.#resolved.set(name, resolution);
    return resolution;
  }

  #compute(reference: Reference, diagnostics: Diagnostic[]): Value | undefined {
    const { module, folder, workspace } = this.#setting;
    if (reference.kind === 'path') return pathValue(reference.name, module.folder, folder);
    if (reference.kind === 'terraform') return terraformValue(reference.name, workspace, false);
    if (reference.kind === 'local') {
      const local = module.locals.get(reference.name);
      return local && evaluate(local.expression, this, diagnostics);
    }
    const variable = reference.kind === 'variable' ? module.variables.get(reference.name) : undefined;
    return (
      variable && variableValue(variable, this.#givenTo(variable, diagnostics), `var.${variable.name}`, diagnostics)
    );
  }

  findFunction(name: string, range: SourceRange): ReturnType<Scope['findFunction']> {
    const { folder, confineTo } = this.#setting;
    return findBuiltIn(builtInFunctions({ folder, confineTo, pure: false }), name, range);
  }
}

export function earlyScope(setting: EarlySetting & { readonly variables: ReadonlyMap<string, GivenValue> }): Scope {
  return new EarlyScope(setting, ({ name }) => setting.variables.get(name));
}

/** The scope of a called module: its inputs are evaluated in the caller, and only if they are used. */
export function childEarlyScope(setting: EarlySetting, call: ModuleCall, caller: Scope): Scope {
  return new EarlyScope(setting, ({ name }, diagnostics) => {
    const expression = call.inputs.get(name)?.expression;
    return expression && { value: evaluate(expression, caller, diagnostics), range: expression.range };
  });
}

/** Undefined for null, and after an error. `subject` starts the message. */
export function earlyString(
  expression: Expression,
  scope: Scope,
  subject: string,
  diagnostics: Diagnostic[],
): string | undefined {
  const own: Diagnostic[] = [];
  const converted = convert(evaluate(expression, scope, own), STRING);
  diagnostics.push(...own);
  const value = 'value' in converted ? converted.value : undefined;
  if (hasErrors(own) || value?.kind === 'null') return undefined;
  if (value?.kind === 'string' && value.marks === NO_MARKS) return value.value;
  const detail = `${subject} must be a known string that is neither sensitive nor ephemeral.`;
  diagnostics.push(error('Unsuitable value', detail, expression.range));
  return undefined;
}
