// Versions and constraints of providers, modules and the language.

export interface Version {
  readonly major: number;
  readonly minor: number;
  readonly patch: number;
  /** Empty for a release. */
  readonly prerelease: string;
  readonly metadata: string;
}

/** In the order in which lock files list constraints on one version. */
const OPERATORS = ['>', '>=', '=', '~>', '<=', '<', '!='] as const;

export interface Constraint {
  readonly operator: (typeof OPERATORS)[number];
  readonly version: Version;
  /** How many numbers are written, which decides how far `~>` reaches. */
  readonly numbers: number;
}

const VERSION = /^v?(\d{1,15}(?:\.\d{1,15}){0,2})(?:-([0-9A-Za-z.-]+))?(?:\+([0-9A-Za-z.-]+))?$/;

function readVersion(text: string): { readonly version: Version; readonly numbers: number } | undefined {
  const match = VERSION.exec(text);
  if (!match) return undefined;
  const [, dotted = '', prerelease = '', metadata = ''] = match;
  const numbers = dotted.split('.').map(Number);
  const [major = 0, minor = 0, patch = 0] = numbers;
  return { version: { major, minor, patch, prerelease, metadata }, numbers: numbers.length };
}

export function parseVersion(text: string): Version | undefined {
  return readVersion(text)?.version;
}

function printSuffix({ prerelease, metadata }: Version): string {
  return (prerelease && `-${prerelease}`) + (metadata && `+${metadata}`);
}

export function printVersion(version: Version): string {
  return `${version.major}.${version.minor}.${version.patch}${printSuffix(version)}`;
}

function compareNumbers(left: Version, right: Version): number {
  return left.major - right.major || left.minor - right.minor || left.patch - right.patch;
}

function compareLabels(left: string, right: string): number {
  const [leftIsNumber, rightIsNumber] = [/^\d+$/.test(left), /^\d+$/.test(right)];
  if (leftIsNumber && rightIsNumber) return Number(left) - Number(right);
  if (leftIsNumber !== rightIsNumber) return leftIsNumber ? -1 : 1;
  return left < right ? -1 : Number(left > right);
}

/** Semantic Versioning's precedence: build metadata does not count. */
export function compareVersions(left: Version, right: Version): number {
  const byNumbers = compareNumbers(left, right);
  if (byNumbers !== 0) return byNumbers;
  if (!left.prerelease || !right.prerelease) return Number(!left.prerelease) - Number(!right.prerelease);
  const rightLabels = right.prerelease.split('.');
  const leftLabels = left.prerelease.split('.');
  for (const [index, label] of leftLabels.entries()) {
    const other = rightLabels[index];
    const order = other === undefined ? 1 : compareLabels(label, other);
    if (order !== 0) return order;
  }
  return leftLabels.length - rightLabels.length;
}

/** Reads a list such as `>= 1.2, != 1.4.0`; undefined when it is invalid. Blank text allows every version. */
export function parseConstraints(text: string): readonly Constraint[] | undefined {
  if (text.trim() === '') return [];
  const constraints: Constraint[] = [];
  for (const term of text.split(',')) {
    const [, symbol = '', rest = ''] = /^([<>=!~]*)\s*(.*)$/s.exec(term.trim()) ?? [];
    const operator = OPERATORS.find((candidate) => candidate === (symbol || '='));
    const boundary = readVersion(rest);
    if (!operator || !boundary) return undefined;
    constraints.push({ operator, ...boundary });
  }
  return constraints;
}

function withinBound(version: Version, { operator, version: boundary, numbers }: Constraint): boolean {
  const order = compareVersions(version, boundary);
  switch (operator) {
    case '=':
      return order === 0;
    case '!=':
      return order !== 0;
    case '>':
      return order > 0;
    case '>=':
      return order >= 0;
    case '<':
      return order < 0;
    case '<=':
      return order <= 0;
    case '~>':
      if (numbers >= 2 && version.major !== boundary.major) return false;
      return order >= 0 && (numbers < 3 || version.minor === boundary.minor);
  }
}

/** The rule for modules and `required_version`: a range holds only pre-releases of the pre-release that it names. */
export function satisfies(version: Version, constraints: readonly Constraint[]): boolean {
  return constraints.every((constraint) => {
    const { operator, version: boundary } = constraint;
    if (operator === '=' || operator === '!=') return withinBound(version, constraint);
    if (version.prerelease && (!boundary.prerelease || compareNumbers(version, boundary) !== 0)) return false;
    if (operator === '~>' && boundary.prerelease && !version.prerelease) return false;
    return withinBound(version, constraint);
  });
}

/** Whether a version may be chosen at all: a pre-release has to be asked for exactly. */
export function isSelectable(version: Version, constraints: readonly Constraint[]): boolean {
  const names = (constraint: Constraint): boolean => constraint.operator === '=' && withinBound(version, constraint);
  return !version.prerelease || constraints.some(names);
}

/** The rule for providers, where `~> 3` means `~> 3.0`. */
export function satisfiesProvider(version: Version, constraints: readonly Constraint[]): boolean {
  return (
    isSelectable(version, constraints) &&
    constraints.every((constraint) => withinBound(version, { ...constraint, numbers: Math.max(constraint.numbers, 2) }))
  );
}

function printConstraint({ operator, version, numbers }: Constraint): string {
  if (operator === '=') return printVersion(version);
  if (operator === '~>' && numbers < 3) return `~> ${version.major}.${version.minor}${printSuffix(version)}`;
  return `${operator} ${printVersion(version)}`;
}

/** The one spelling that lock files accept: complete versions, sorted, without repeats. */
export function printConstraints(constraints: readonly Constraint[]): string {
  const sorted = constraints.toSorted(
    (left, right) =>
      compareVersions(left.version, right.version) ||
      compareLabels(left.version.metadata, right.version.metadata) ||
      OPERATORS.indexOf(left.operator) - OPERATORS.indexOf(right.operator) ||
      right.numbers - left.numbers,
  );
  return [...new Set(sorted.map(printConstraint))].join(', ');
}
