// Faults of OpenTofu that Groundplan does not share. Each is in docs/compatibility.md.
import type { Difference } from './compare.ts';
import { FAILS } from './ours.ts';

/** `message` is OpenTofu's error, if it has one. */
export function isKnownDifference({ source, ours, theirs }: Difference, message: string): boolean {
  const panics = /panic/i.test(message);
  // A set with unknown members keeps its element type when it is converted to a list of another.
  const forgetsToConvert =
    /toset|\.unknown_|set(union|intersection|product|subtract)/.test(source) &&
    /required, but received/.test(message.replace(/\s+/g, ' '));
  // A negative network number gives an address outside the prefix.
  const acceptsNegativeNumber = /^cidrsubnet\(.*-\d/.test(source) && ours === FAILS && theirs !== FAILS;
  // The search for a free range wraps around in a prefix that spans all of IPv6.
  const wrapsAround = source.startsWith('cidrsubnets(') && source.includes('"::/0"') && theirs === FAILS;
  // An unknown among the sought values gives an empty list, which the apply may then contradict.
  const givesUpEarly =
    source.startsWith('matchkeys(') && ours.includes('(known after apply)') && theirs.includes('"[]"');
  // Against an empty collection of no type, the other result's elements are not brought to their common type.
  const skipsAStep =
    source.includes(' ? ') &&
    /result value has the wrong type: element types must all match/.test(message.replace(/\s+/g, ' '));
  return panics || skipsAStep || givesUpEarly || forgetsToConvert || acceptsNegativeNumber || wrapsAround;
}
