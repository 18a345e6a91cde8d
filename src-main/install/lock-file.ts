// `.terraform.lock.hcl`, written with the same bytes as OpenTofu so that a team can alternate tools.
import { join } from 'node:path';
import {
  OPENTOFU_REGISTRY,
  parseProviderSource,
  printProvider,
  type ProviderAddress,
} from '../../shared/address/provider.ts';
import { error, Refusal, refuseErrors, type SourceRange } from '../../shared/diagnostic.ts';
import { parseFile } from '../../shared/hcl/parse.ts';
import type { Block, Expression } from '../../shared/hcl/tree.ts';
import { parseVersion, printVersion, type Version } from '../../shared/versions.ts';
import { readOptionalText, writeWhole } from '../system/files.ts';

export const LOCK_FILE = '.terraform.lock.hcl';

export interface ProviderLock {
  readonly provider: ProviderAddress;
  readonly version: Version;
  /** Only a note for people: the configuration decides. */
  readonly constraints: string;
  /** Sorted. A package has to match one of them. */
  readonly hashes: readonly string[];
}

/** By printed provider address. */
export type Locks = ReadonlyMap<string, ProviderLock>;

function invalid(detail: string, range: SourceRange): Refusal {
  return new Refusal(error('Invalid lock file', `${detail} Restore ${LOCK_FILE} from version control.`, range));
}

function plainText(expression: Expression): string {
  if (expression.kind === 'template' && expression.parts.every((part) => part.kind === 'text')) {
    return expression.parts.map((part) => part.value).join('');
  }
  throw invalid('Plain text in quotes is expected here.', expression.range);
}

function readHashes(list: Expression): string[] {
  if (list.kind !== 'tuple') throw invalid('A list of hashes is expected here.', list.range);
  return list.elements.map((element) => {
    const hash = plainText(element);
    if (!/^\w+:[\w+/=.-]+$/.test(hash)) throw invalid('A hash starts with its scheme, such as "h1:".', element.range);
    return hash;
  });
}

export function sortedHashes(hashes: Iterable<string>): string[] {
  return [...new Set(hashes)].sort();
}

function readEntry({ labels, headerRange, body }: Block): ProviderLock {
  const label = labels.length === 1 ? (labels[0]?.value ?? '') : '';
  const provider = parseProviderSource(label, OPENTOFU_REGISTRY);
  if (!provider || printProvider(provider) !== label) {
    throw invalid('A provider block needs a complete address in lower case.', headerRange);
  }
  // A misspelt "hashes" must not pass as an entry that allows every package.
  const stray = body.attributes.find(({ name }) => !['version', 'constraints', 'hashes'].includes(name));
  if (stray) throw invalid(`"${stray.name}" has no meaning here.`, stray.nameRange);
  const given = new Map(body.attributes.map(({ name, expression }) => [name, expression]));
  const [written, constraints, hashes] = [given.get('version'), given.get('constraints'), given.get('hashes')];
  const version = written && parseVersion(plainText(written));
  if (!version) throw invalid(`${label} needs a version such as "1.2.3".`, written?.range ?? headerRange);
  return {
    provider,
    version,
    constraints: constraints ? plainText(constraints) : '',
    hashes: sortedHashes(hashes ? readHashes(hashes) : []),
  };
}

/** Throws a `Refusal` that points at what is wrong. */
export function parseLocks(text: string): Locks {
  const { body, diagnostics } = parseFile(LOCK_FILE, text);
  refuseErrors(diagnostics);
  const locks = new Map<string, ProviderLock>();
  for (const block of body.blocks) {
    // Reserved by the format for later use.
    if (block.type === 'module') continue;
    if (block.type !== 'provider') throw invalid(`"${block.type}" blocks have no meaning here.`, block.headerRange);
    const entry = readEntry(block);
    const name = printProvider(entry.provider);
    if (locks.has(name)) throw invalid(`${name} is listed twice.`, block.headerRange);
    locks.set(name, entry);
  }
  return locks;
}

/** Empty when there is no file. */
export function readLockFile(folder: string): Locks {
  return parseLocks(readOptionalText(join(folder, LOCK_FILE)) ?? '');
}

function printEntry({ provider, version, constraints, hashes }: ProviderLock): string[] {
  return [
    '',
    `provider "${printProvider(provider)}" {`,
    ...(constraints
      ? [`  version     = "${printVersion(version)}"`, `  constraints = "${constraints}"`]
      : [`  version = "${printVersion(version)}"`]),
    ...(hashes.length > 0 ? ['  hashes = [', ...hashes.map((hash) => `    "${hash}",`), '  ]'] : []),
    '}',
  ];
}

export function compareProviders(left: ProviderAddress, right: ProviderAddress): number {
  const part = (['host', 'namespace', 'type'] as const).find((name) => left[name] !== right[name]);
  return part === undefined ? 0 : left[part] < right[part] ? -1 : 1;
}

/** OpenTofu's own heading, which it would put back at its next change. */
const HEADING = [
  '# This file is maintained automatically by "tofu init".',
  '# Manual edits may be lost in future updates.',
];

export function printLocks(locks: Locks): string {
  const entries = [...locks.values()].sort((left, right) => compareProviders(left.provider, right.provider));
  return [...HEADING, ...entries.flatMap(printEntry), ''].join('\n');
}

export function writeLockFile(folder: string, locks: Locks): Promise<void> {
  return writeWhole(join(folder, LOCK_FILE), printLocks(locks));
}

/** Changed constraints alone are no reason to rewrite the file. */
export function sameSelections(left: Locks, right: Locks): boolean {
  const selection = (lock: ProviderLock | undefined): string =>
    lock ? [printVersion(lock.version), ...lock.hashes].join() : '';
  return left.size === right.size && [...left].every(([name, lock]) => selection(lock) === selection(right.get(name)));
}
