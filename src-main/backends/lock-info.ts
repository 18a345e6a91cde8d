// The note that a lock's holder leaves, with the field names that OpenTofu and Terraform read.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { WRITER_VERSION } from './format/write.ts';

export interface LockInfo {
  readonly ID: string;
  readonly Operation: string;
  readonly Info: string;
  readonly Who: string;
  readonly Version: string;
  readonly Created: string;
  readonly Path: string;
}

const OPERATIONS = new Map([
  ['plan', 'OperationTypePlan'],
  ['apply', 'OperationTypeApply'],
  ['refresh', 'OperationTypeRefresh'],
]);

export function newLockInfo(operation: string, environment: NodeJS.ProcessEnv): LockInfo {
  return {
    ID: randomUUID(),
    Operation: OPERATIONS.get(operation) ?? operation,
    Info: 'Groundplan',
    Who: `${environment.USER ?? environment.USERNAME ?? environment.LOGNAME ?? ''}@${hostname()}`,
    Version: WRITER_VERSION,
    Created: new Date().toISOString(),
    Path: '',
  };
}

/** Spelled exactly as Go spells it: OpenTofu frees a DynamoDB lock only if its own printing equals the stored text. */
export function printLockInfo({ ID, Operation, Info, Who, Version, Created, Path }: LockInfo): string {
  const text = JSON.stringify({
    ID,
    Operation,
    Info,
    Who,
    Version,
    Created: Created.replace(/(\.\d*[1-9])0*Z$|\.0+Z$/, '$1Z'),
    Path,
  });
  return text.replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
}

/** A note that cannot be read still stands for a lock, so its fields come back empty. */
export function parseLockInfo(text: string): LockInfo {
  let fields = new Map<string, unknown>();
  try {
    fields = new Map(Object.entries(JSON.parse(text) as object));
  } catch {
    // Not JSON: nothing is known about the holder.
  }
  const field = (name: keyof LockInfo): string => {
    const value = fields.get(name);
    return typeof value === 'string' ? value : '';
  };
  return {
    ID: field('ID'),
    Operation: field('Operation'),
    Info: field('Info'),
    Who: field('Who'),
    Version: field('Version'),
    Created: field('Created'),
    Path: field('Path'),
  };
}

export function operationOf(holder: LockInfo): string {
  return holder.Operation.replace(/^OperationType/, '').toLowerCase();
}

export function describeHolder(holder: LockInfo): string {
  const rows: readonly (readonly [string, string])[] = [
    ['ID', holder.ID],
    ['Who', holder.Who],
    ['Operation', operationOf(holder)],
    ['Since', holder.Created],
    ['Path', holder.Path],
    ['Note', holder.Info],
  ];
  return rows
    .filter(([, value]) => value !== '')
    .map(([name, value]) => `  ${`${name}:`.padEnd(11)}${value}`)
    .join('\n');
}
