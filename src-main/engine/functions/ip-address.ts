// IP addresses and prefixes, as text and as numbers.

export interface Address {
  readonly bits: 32 | 128;
  readonly value: bigint;
}

export interface Prefix extends Address {
  readonly length: number;
}

const MAPPED_LENGTH = 96;

function joinFields(fields: readonly number[], width: bigint): bigint {
  return fields.reduce((value, field) => (value << width) | BigInt(field), 0n);
}

function splitFields(value: bigint, count: number, width: number): number[] {
  return Array.from({ length: count }, (_, index) =>
    Number(BigInt.asUintN(width, value >> BigInt((count - 1 - index) * width))),
  );
}

/** Leading zeros do not mean octal. */
function parseIPv4(text: string): bigint | undefined {
  if (!/^\d+(\.\d+){3}$/.test(text)) return undefined;
  const octets = text.split('.').map(Number);
  return octets.every((octet) => octet <= 255) ? joinFields(octets, 8n) : undefined;
}

function parseIPv6(written: string): bigint | undefined {
  const tailStart = written.lastIndexOf(':') + 1;
  const tail = parseIPv4(written.slice(tailStart));
  const text = tail === undefined ? written : written.slice(0, tailStart) + printGroups(splitFields(tail, 2, 16));

  const [before = [], after, ...extra] = text.split('::').map((half) => (half === '' ? [] : half.split(':')));
  const missing = 8 - before.length - (after?.length ?? 0);
  if (extra.length > 0 || (after === undefined ? missing !== 0 : missing < 1)) return undefined;
  const groups = [...before, ...Array<string>(missing).fill('0'), ...(after ?? [])];
  if (!groups.every((group) => /^0*[0-9a-f]{1,4}$/i.test(group))) return undefined;
  return joinFields(
    groups.map((group) => parseInt(group, 16)),
    16n,
  );
}

export function parseAddress(text: string): Address | undefined {
  const bits = text.includes(':') ? 128 : 32;
  const value = bits === 128 ? parseIPv6(text) : parseIPv4(text);
  return value === undefined ? undefined : { bits, value };
}

export function addressCount({ bits, length }: Prefix): bigint {
  return 1n << BigInt(bits - length);
}

/** Host bits are cleared. */
export function parsePrefix(text: string): Prefix | undefined {
  const [, addressText = '', lengthText] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(addressText);
  if (address === undefined || Number(lengthText) > address.bits) return undefined;
  const prefix = { ...address, length: Number(lengthText) };
  return { ...prefix, value: prefix.value - (prefix.value % addressCount(prefix)) };
}

/** An IPv4 address mapped into IPv6 (`::ffff:10.0.0.1`) counts as that IPv4 address. */
export function unmapped(prefix: Prefix): Prefix {
  if (prefix.bits === 32 || prefix.value >> 32n !== 0xffffn) return prefix;
  return { bits: 32, value: BigInt.asUintN(32, prefix.value), length: Math.max(prefix.length - MAPPED_LENGTH, 0) };
}

function printGroups(groups: readonly number[]): string {
  return groups.map((group) => group.toString(16)).join(':');
}

/** The first of the longest runs of zeros becomes `::`, as in RFC 5952. */
function printIPv6(value: bigint): string {
  const groups = splitFields(value, 8, 16);
  for (let length = 8; length >= 2; length--) {
    for (let start = 0; start + length <= 8; start++) {
      if (groups.slice(start, start + length).some((group) => group !== 0)) continue;
      return `${printGroups(groups.slice(0, start))}::${printGroups(groups.slice(start + length))}`;
    }
  }
  return printGroups(groups);
}

export function printAddress(address: Address): string {
  const { bits, value } = unmapped({ ...address, length: address.bits });
  return bits === 32 ? splitFields(value, 4, 8).join('.') : printIPv6(value);
}

export function printPrefix(prefix: Prefix): string {
  return `${printAddress(prefix)}/${unmapped(prefix).length}`;
}
