// What test files declare, and what comes of running them.
import type { BlockAddress, InstanceAddress, ModulePath, TargetAddress } from '../../../shared/address/instance.ts';
import type { Diagnostic, SourceRange } from '../../../shared/diagnostic.ts';
import type { Attribute, Block, Expression } from '../../../shared/hcl/tree.ts';
import type { Condition, Configuration, ModuleCall, ProviderConfig } from '../../engine/config/model.ts';
import type { Plan } from '../../engine/plan/plan.ts';
import type { State } from '../../engine/state/state.ts';
import type { Value } from '../../engine/values/value.ts';

export type GivenValues = ReadonlyMap<string, Value>;

export interface ResourceOverride {
  readonly target: BlockAddress;
  readonly values: GivenValues;
  readonly range: SourceRange;
}

export interface ModuleOverride {
  readonly target: ModulePath;
  /** An object of constants, and the names of its attributes. */
  readonly outputs?: { readonly expression: Expression; readonly names: ReadonlySet<string> };
  readonly range: SourceRange;
}

/** Both by printed target. */
export interface Overrides {
  readonly resources: ReadonlyMap<string, ResourceOverride>;
  readonly modules: ReadonlyMap<string, ModuleOverride>;
}

export interface Mock {
  /** By resource type. */
  readonly defaults: Readonly<Record<'managed' | 'data', ReadonlyMap<string, GivenValues>>>;
  readonly overrides: Overrides['resources'];
}

/** Which provider a local name means depends on the module under test. */
export interface TestProvider extends Omit<ProviderConfig, 'provider'> {
  readonly mock?: Mock;
}

export interface RunOptions {
  readonly mode: 'normal' | 'refresh-only';
  readonly refresh: boolean;
  readonly targets: readonly TargetAddress[];
  readonly replace: readonly InstanceAddress[];
}

export interface TestRun {
  readonly name: string;
  readonly command: 'plan' | 'apply';
  readonly options: RunOptions;
  readonly variables: ReadonlyMap<string, Attribute>;
  readonly module?: { readonly source: string; readonly version?: string; readonly range: SourceRange };
  /** Without any, the run gets all the providers of its file. */
  readonly providers: NonNullable<ModuleCall['providers']>;
  readonly overrides: Overrides;
  readonly assertions: readonly Condition[];
  /** By printed address. */
  readonly expectedFailures: ReadonlyMap<string, SourceRange>;
  readonly block: Block;
}

export interface TestFile {
  /** Relative to the root module, with forward slashes. */
  readonly name: string;
  readonly variables: ReadonlyMap<string, Attribute>;
  /** By `name` or `name.alias`. */
  readonly providers: ReadonlyMap<string, TestProvider>;
  readonly overrides: Overrides;
  readonly runs: readonly TestRun[];
}

export interface Suite {
  /** Sorted by name. */
  readonly files: readonly TestFile[];
  /** What the runs with a `module` block test in place of the root module. */
  readonly helpers: ReadonlyMap<TestRun, Configuration>;
  readonly fileDiagnostics: readonly Diagnostic[];
  readonly helperDiagnostics: readonly Diagnostic[];
}

/** An assertion that does not hold is a `fail`; anything else that goes wrong is an `error`. */
export type Verdict = 'pass' | 'fail' | 'error' | 'skip';

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes('error') ? 'error' : verdicts.includes('fail') ? 'fail' : 'pass';
}

export interface RunResult {
  readonly run: TestRun;
  readonly verdict: Verdict;
  readonly diagnostics: readonly Diagnostic[];
  /** What the assertions looked at. There is a state only after an apply. */
  readonly evidence?: { readonly configuration: Configuration; readonly plan: Plan; readonly state?: State };
}

export interface FileResult {
  readonly file: TestFile;
  readonly verdict: Verdict;
  readonly runs: readonly RunResult[];
}

/** The destruction of what the runs of one module have made. */
export interface CleanUp {
  readonly file: TestFile;
  readonly run: TestRun;
  readonly diagnostics: readonly Diagnostic[];
  /** What could not be destroyed, and the state file that holds it. */
  readonly leftOver?: { readonly state: State; readonly path: string };
}
