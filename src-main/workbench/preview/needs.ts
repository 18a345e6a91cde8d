// The one thing that the person is asked for next.
import { printProvider } from '../../../shared/address/provider.ts';
import type { Need } from '../../../shared/api/plan.ts';
import type { Diagnostic } from '../../../shared/diagnostic.ts';
import { diagnosticsOf } from '../../../shared/api/channel.ts';
import { modulesOf } from '../../engine/config/load.ts';
import { providerRequirements } from '../../engine/config/requirements.ts';
import type { ProviderHost } from '../../engine/provider/provider.ts';
import type { LoadedProject } from '../project.ts';
import { isPending } from './pending.ts';

function asksForInit({ detail }: Diagnostic): boolean {
  return detail.includes('groundplan init');
}

export async function initNeed(loaded: LoadedProject, providers: ProviderHost): Promise<Need | undefined> {
  const { configuration } = loaded;
  const missing = await Promise.all(
    [...providerRequirements(configuration).values()].map(({ provider }) =>
      providers.schema(provider).then(
        () => [],
        (thrown: unknown) => (diagnosticsOf(thrown).some(asksForInit) ? [printProvider(provider)] : []),
      ),
    ),
  );
  const modules = configuration.diagnostics.some(asksForInit)
    ? modulesOf(configuration).flatMap(({ module, children }) =>
        [...module.calls.keys()].filter((name) => !children.has(name)).map((name) => `module.${name}`),
      )
    : [];
  const names = [...missing.flat().map((name) => name.replace(`${configuration.registry}/`, '')), ...modules];
  return names.length === 0 ? undefined : { kind: 'init', reason: `Not installed: ${names.join(', ')}.` };
}

interface Circumstances {
  readonly missing: readonly string[];
  readonly unconfirmed: boolean;
  readonly setupFailures: readonly Diagnostic[];
}

export function needAfterPlan(
  diagnostics: readonly Diagnostic[],
  { missing, unconfirmed, setupFailures }: Circumstances,
): Need | undefined {
  const held = diagnostics.filter(isPending).map(({ address, detail }) => address ?? detail);
  if (unconfirmed && held.length > 0) return { kind: 'consent', names: [...new Set(held)].slice(0, 20) };
  if (missing.length > 0) return { kind: 'variables', names: missing };
  const reason = setupFailures.find(({ severity }) => severity === 'error');
  return reason && { kind: 'retry', reason };
}
