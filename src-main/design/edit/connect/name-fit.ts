// How well an argument's name describes the node that it would refer to.
import { customOf, takenFromAny, type Ends } from './known-uses.ts';
import type { NamedSlot } from './slots.ts';
import { PAYLOADS, readName, wordsOf } from './words.ts';

const POINTS = {
  customForThisType: 100,
  custom: 70,
  lastWordOfType: 45,
  otherWordOfType: 12,
  foreignWord: -7,
  wordOfName: 6,
  anyResource: 22,
  payload: 12,
  ownId: -25,
  ownName: -14,
} as const;

/** Words for "whatever is at the other end". */
const OPEN_WORDS = new Set(['source', 'target', 'destination', 'resource']);

/** For the arguments that say who the reader itself is. */
function ownIdentityFit({ path, name }: NamedSlot, { readerType, sourceType }: Ends): number | undefined {
  if (path.length > 0) return undefined;
  // A data source's own id comes from another block only when it looks up the same type.
  if (name === 'id') return readerType === sourceType ? POINTS.anyResource : POINTS.ownId;
  // A name may be made by another provider, or be that of the type that the reader extends, as `…_iam_member` does.
  const isUnrelated = wordsOf(readerType)[0] === wordsOf(sourceType)[0] && !readerType.startsWith(sourceType);
  return name === 'name' && isUnrelated ? POINTS.ownName : undefined;
}

function wordsFit(slot: NamedSlot, ends: Ends): number {
  const { subject, identifier } = readName(slot);
  const typeWords = wordsOf(ends.sourceType).slice(1);
  const nameWords = wordsOf(ends.sourceName);
  const described = typeWords.length > 0 ? typeWords : nameWords;
  const blockWords = slot.path.flatMap(({ type }) => wordsOf(type));
  const inBlocks = described.filter((word) => blockWords.includes(word) && !subject.includes(word)).length;
  const points = subject.map((word, index) => {
    if (index === subject.length - 1 && word === described.at(-1)) return POINTS.lastWordOfType;
    if (described.includes(word)) return POINTS.otherWordOfType;
    if (nameWords.includes(word)) return POINTS.wordOfName;
    if (!OPEN_WORDS.has(word)) return word === '' ? 0 : POINTS.foreignWord;
    return subject.length === 1 && identifier ? POINTS.anyResource : 0;
  });
  const takesAnyArn = subject.join('') === '' && identifier === 'arn' ? POINTS.anyResource : 0;
  return points.reduce((sum, each) => sum + each, takesAnyArn + inBlocks * POINTS.otherWordOfType);
}

export function nameFit(slot: NamedSlot, ends: Ends): number {
  const custom = customOf(slot, ends);
  if (custom) return custom.isForThisType ? POINTS.customForThisType : POINTS.custom;
  if (PAYLOADS.has(slot.name)) return POINTS.payload;
  if (takenFromAny(slot, ends) !== undefined) return POINTS.anyResource;
  return ownIdentityFit(slot, ends) ?? wordsFit(slot, ends);
}

/** Whether the names alone are good evidence. */
export function isLikely(fit: number): boolean {
  return fit >= POINTS.lastWordOfType + POINTS.foreignWord;
}
