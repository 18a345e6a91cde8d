// The backends by name. Each is loaded, with its SDK, only when it is used.
import { error, Refusal, type SourceRange } from '../../shared/diagnostic.ts';
import type { BackendType } from './backend.ts';

const BACKENDS = new Map<string, () => Promise<{ readonly backendType: BackendType }>>([
  ['local', () => import('./local/backend.ts')],
  ['s3', () => import('./s3/backend.ts')],
  ['pg', () => import('./pg/backend.ts')],
  ['azurerm', () => import('./azurerm/backend.ts')],
  ['gcs', () => import('./gcs/backend.ts')],
  ['consul', () => import('./consul/backend.ts')],
  ['http', () => import('./http/backend.ts')],
  ['cloud', () => import('./cloud/cloud.ts')],
  ['remote', () => import('./cloud/remote.ts')],
]);

export async function loadBackendType(name: string, range?: SourceRange): Promise<BackendType> {
  const load = BACKENDS.get(name);
  if (load) return (await load()).backendType;
  const detail = `Groundplan has no "${name}" backend. It has: ${[...BACKENDS.keys()].join(', ')}.`;
  throw new Refusal(error('Unsupported backend', detail, range));
}
