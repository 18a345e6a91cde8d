import { quoteText } from '../values/text.ts';
import { BOOL, listType, STRING } from '../values/type.ts';
import { boolValue, stringValue, type Value } from '../values/value.ts';
import {
  bigIntegerOf,
  define,
  integerOf,
  numberParameter,
  stringList,
  stringParameter,
  textFunction,
  textOf,
  type Family,
} from './define.ts';
import {
  addressCount,
  parseAddress,
  parsePrefix,
  printAddress,
  printPrefix,
  unmapped,
  type Prefix,
} from './ip-address.ts';
import { FunctionError } from './spec.ts';

const MAX_ADDED_BITS = 32;

function prefixOf(text: string, argument = 0): Prefix {
  const prefix = parsePrefix(text);
  if (prefix !== undefined) return prefix;
  throw new FunctionError(`${quoteText(text)} is not in CIDR notation, such as "10.0.0.0/16"`, argument);
}

function extended(prefix: Prefix, addedBits: number, argument: number): Prefix {
  const length = prefix.length + addedBits;
  if (length >= 0 && length <= prefix.bits) return { ...prefix, length };
  throw new FunctionError(`it makes a prefix of ${length} bits, and the address has ${prefix.bits}`, argument);
}

function host(prefix: Prefix, number: bigint): string {
  const count = addressCount(prefix);
  if (number >= count || number < -count) throw new FunctionError(`a /${prefix.length} has no host ${number}`, 1);
  // OpenTofu takes a mapped IPv4 prefix for 32 bits long, and so puts the number at the end of the first 32 bits.
  const shift = BigInt(prefix.bits - unmapped(prefix).bits);
  return printAddress({ ...prefix, value: prefix.value | ((number < 0n ? count + number : number) << shift) });
}

function netmask(text: string): string {
  const prefix = prefixOf(text);
  if (unmapped(prefix).bits !== 32) throw new FunctionError('only an IPv4 prefix has a netmask', 0);
  return printAddress({ ...prefix, value: (1n << BigInt(prefix.bits)) - addressCount(prefix) });
}

function subnet(prefix: Prefix, addedBits: number, number: bigint): string {
  const first = extended(prefix, addedBits, 1);
  // Negative bits give a wider prefix, whose number only has to fit the address.
  const count = 1n << BigInt(addedBits >= 0 ? addedBits : first.length);
  if (number < 0n || number >= count) throw new FunctionError(`${addedBits} bits cannot hold the number ${number}`, 2);
  return printPrefix({ ...first, value: first.value | (number * addressCount(first)) });
}

/** Each subnet starts at the first free address that is a multiple of its size. */
function consecutiveSubnets(prefix: Prefix, sizes: readonly Value[]): string[] {
  let free = prefix.value;
  return sizes.map((size, index) => {
    const addedBits = integerOf(size, index + 1);
    if (addedBits < 1 || addedBits > MAX_ADDED_BITS)
      throw new FunctionError(`it must be from 1 to ${MAX_ADDED_BITS}`, index + 1);
    if (prefix.value === 0n) throw new FunctionError('a range that starts at address zero cannot be split', 0);
    const next = extended(prefix, addedBits, index + 1);
    const count = addressCount(next);
    const value = ((free + count - 1n) / count) * count;
    free = value + count;
    if (free > prefix.value + addressCount(prefix)) {
      throw new FunctionError(`${printPrefix(prefix)} has no room left for a /${next.length}`, index + 1);
    }
    return printPrefix({ ...next, value });
  });
}

function contains(outerText: string, innerText: string): boolean {
  const outer = unmapped(prefixOf(outerText));
  const address = parseAddress(innerText);
  const inner = unmapped(address ? { ...address, length: address.bits } : prefixOf(innerText, 1));
  if (inner.bits !== outer.bits) throw new FunctionError('one argument is IPv4 and the other IPv6');
  return inner.value >= outer.value && inner.value + addressCount(inner) <= outer.value + addressCount(outer);
}

export const networkFunctions: Family = {
  cidrnetmask: textFunction(['prefix'], netmask),

  cidrhost: define({
    parameters: [stringParameter('prefix'), numberParameter('hostnum')],
    returns: STRING,
    call: ([prefix, number]) => stringValue(host(prefixOf(textOf(prefix)), bigIntegerOf(number, 1))),
  }),

  cidrsubnet: define({
    parameters: [stringParameter('prefix'), numberParameter('newbits'), numberParameter('netnum')],
    returns: STRING,
    call: ([prefix, addedBits, number]) =>
      stringValue(subnet(prefixOf(textOf(prefix)), integerOf(addedBits, 1), bigIntegerOf(number, 2))),
  }),

  cidrsubnets: define({
    parameters: [stringParameter('prefix')],
    variadic: numberParameter('newbits'),
    returns: listType(STRING),
    call: ([prefix, ...sizes]) => stringList(consecutiveSubnets(prefixOf(textOf(prefix)), sizes)),
  }),

  cidrcontains: define({
    parameters: [stringParameter('containing_prefix'), stringParameter('contained_ip_or_prefix')],
    returns: BOOL,
    mayBeNull: true,
    call: ([outer, inner]) => boolValue(contains(textOf(outer), textOf(inner))),
  }),
};
