// The variables of one run. From weakest to strongest: the command line's, the test file's, the run's.
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import type { Attribute } from '../../../shared/hcl/tree.ts';
import type { Configuration, Module } from '../../engine/config/model.ts';
import type { GivenValue } from '../../engine/context.ts';
import { earlyScope } from '../../engine/evaluate/early.ts';
import { evaluate, withVariables } from '../../engine/evaluate/expression.ts';
import type { Scope } from '../../engine/evaluate/scope.ts';
import { variableValue } from '../../engine/evaluate/variable-value.ts';
import { objectValue, stringValue, type Value } from '../../engine/values/value.ts';
import { interpretVariables, type WrittenVariables } from '../variables.ts';
import type { TestFile, TestRun } from './model.ts';

type Values = ReadonlyMap<string, Value>;

export interface VariableSetting {
  readonly file: TestFile;
  readonly run: TestRun;
  readonly configuration: Configuration;
  readonly workspace: string;
  readonly written: WrittenVariables;
  /** The value of `run`: the outputs of the earlier runs. */
  readonly earlierRuns: Value;
}

export interface RunVariables {
  /** For the variables that the module declares. */
  readonly given: ReadonlyMap<string, GivenValue>;
  /** `var` and `run` as assertions and the test file's providers see them, with undeclared variables too. */
  readonly names: Values;
  readonly scope: Scope;
}

/** A value that one module does not declare may be meant for another, or for the test file alone. */
function commandLineValues(written: WrittenVariables, module: Module, diagnostics: Diagnostic[]): Values {
  const entries = [...written.byName];
  const byName = new Map(entries.filter(([name]) => module.variables.has(name)));
  const declared = interpretVariables({ ...written, byName, diagnostics: [] }, module);
  diagnostics.push(...declared.diagnostics);
  return new Map(
    entries.map(([name, entry]) => {
      const known = declared.values.get(name)?.value;
      if (known) return [name, known];
      if (entry.from === 'file') return [name, evaluate(entry.attribute.expression, undefined, diagnostics)];
      return [name, entry.from === 'value' ? entry.value : stringValue(entry.text)];
    }),
  );
}

export function runVariables(setting: VariableSetting, diagnostics: Diagnostic[]): RunVariables {
  const { file, run, configuration, workspace, written, earlierRuns } = setting;
  const { module } = configuration.root;
  const namesWith = (...layers: readonly Values[]): Values =>
    new Map([
      ['var', objectValue(layers.flatMap((layer) => [...layer]))],
      ['run', earlierRuns],
    ]);
  const scopeWith = (names: Values, variables: ReadonlyMap<string, GivenValue> = new Map()): Scope =>
    withVariables(earlyScope({ folder: configuration.folder, module, workspace, variables }), names);

  /** A variable that this module has no use for may well depend on a run that is still to come. */
  function evaluateBlock(attributes: Iterable<Attribute>, scope: Scope, counts: (name: string) => boolean): Values {
    const values = new Map<string, Value>();
    for (const { name, expression } of attributes)
      values.set(name, evaluate(expression, scope, counts(name) ? diagnostics : []));
    return values;
  }

  const commandLine = commandLineValues(written, module, diagnostics);
  const defaults = new Map(
    [...module.variables].flatMap(([name, variable]) => (variable.default ? [[name, variable.default] as const] : [])),
  );
  const isDeclared = (name: string): boolean => module.variables.has(name);
  const ofFile = evaluateBlock(
    file.variables.values(),
    scopeWith(namesWith(defaults, commandLine)),
    (name) => isDeclared(name) && !run.variables.has(name),
  );
  // Inside a run's variables, OpenTofu lets `var` mean the command line's value or the default, never the file's.
  const ofRun = evaluateBlock(run.variables.values(), scopeWith(namesWith(ofFile, defaults, commandLine)), isDeclared);

  const all = new Map([...commandLine, ...ofFile, ...ofRun]);
  const given = new Map<string, GivenValue>();
  const settled = new Map<string, Value>();
  for (const [name, variable] of module.variables) {
    const value = all.get(name);
    if (value)
      given.set(name, { value, range: (run.variables.get(name) ?? file.variables.get(name))?.expression.range });
    // The plan reports what is wrong with it.
    settled.set(name, variableValue(variable, given.get(name), `var.${name}`, []));
  }
  const names = namesWith(all, settled);
  return { given, names, scope: scopeWith(names, given) };
}
