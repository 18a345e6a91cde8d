import { printModuleInstance } from '../../../shared/address/instance.ts';
import { parseInstance } from '../../../shared/address/parse.ts';
import type { JsonObject } from '../../../shared/exact-json.ts';
import type { CheckResult } from '../../engine/state/state.ts';
import { keyData, sortedBy, unlessEmpty } from './values.ts';

const KINDS = { resource: 'resource', output: 'output_value', check: 'check', var: 'var' } as const;

/** Outputs, variables and checks are written `KIND.NAME` after their module, which reads like a resource. */
function partsOf(
  kind: CheckResult['kind'],
  printed: string,
): { module?: string; name?: string; resource?: JsonObject; key?: unknown } {
  const address = parseInstance(kind === 'resource' ? printed : printed.replace(/[a-z]+(\.[^.]+)$/, 'checked$1'));
  if (!address) return {};
  const { mode, type, name } = address.resource;
  const module = printModuleInstance(address.module) || undefined;
  return { module, name, key: keyData(address.key), ...(kind === 'resource' && { resource: { mode, type } }) };
}

function checkData({ kind, address, status, instances }: CheckResult): JsonObject {
  const { module, name, resource } = partsOf(kind, address);
  const instancesData = sortedBy(instances, (instance) => instance.address).map((instance) => {
    const parts = partsOf(kind, instance.address);
    return {
      address: { instance_key: parts.key, module: parts.module, to_display: instance.address },
      status: instance.status,
      problems: unlessEmpty(instance.failures.toSorted().map((message) => ({ message }))),
    };
  });
  return {
    address: { kind: KINDS[kind], ...resource, module, name, to_display: address },
    status,
    instances: unlessEmpty(instancesData),
  };
}

export function checksData(checks: readonly CheckResult[]): JsonObject[] | undefined {
  return unlessEmpty(sortedBy(checks, (check) => check.address).map(checkData));
}
