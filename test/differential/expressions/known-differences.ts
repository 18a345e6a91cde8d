// Faults of OpenTofu that Groundplan does not share. Each is in docs/compatibility.md or docs/functions.md.
import type { Difference } from './compare.ts';
import { FAILS } from './ours.ts';

const UNKNOWN = '(known after apply)';

/** `message` is OpenTofu's error, if it has one. */
const KNOWN: readonly ((difference: Difference, message: string) => boolean)[] = [
  (_, message) => /panic/i.test(message),
  // A set with unknown members keeps its element type when it is converted to a list of another.
  ({ ours }, message) => ours.includes(UNKNOWN) && message.includes('required, but received'),
  ({ source, ours }) => /^to(list|set|map)\(.*toset\(\[.*\.unknown_/.test(source) && ours.includes(UNKNOWN),
  // Against an empty collection of no type, the other result's elements are not brought to their common type.
  (_, message) => message.includes('result value has the wrong type: element types must all match'),
  // An unknown among the sought values gives an empty list, which the apply may then contradict.
  ({ source, ours, theirs }) =>
    source.startsWith('matchkeys(') && ours.includes(UNKNOWN) && theirs !== FAILS && !theirs.includes(UNKNOWN),
  // A map is refused only once all of it is known.
  ({ source, ours, theirs }) => source.startsWith('flatten(') && ours === FAILS && theirs.includes(UNKNOWN),
  // The infinity that `min` or `max` gives has a remainder, and no other has.
  ({ source, ours, theirs }) =>
    /(min|max)\(/.test(source) && source.includes(' % ') && ours === FAILS && theirs.includes('Inf'),
  // A negative network number gives an address outside the prefix.
  ({ source, ours }) => /^cidrsubnet\(.*-\d/.test(source) && ours === FAILS,
  // The search for a free range wraps around in a prefix that spans all of IPv6.
  ({ source, theirs }) => source.startsWith('cidrsubnets(') && source.includes('"::/0"') && theirs === FAILS,
];

export function isKnownDifference(difference: Difference, message: string): boolean {
  return KNOWN.some((applies) => applies(difference, message.replace(/\s+/g, ' ')));
}
