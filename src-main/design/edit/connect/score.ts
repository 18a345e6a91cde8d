// How likely it is that an argument takes an attribute. Schemas do not say, so names are the evidence.
import connections from '../../../../assets/knowledge/connections.json' with { type: 'json' };
import type { AttributeSchema } from '../../../engine/provider/schema.ts';
import type { Type } from '../../../engine/values/type.ts';
import { isFree, takesList, wayTo, type Slot } from './slots.ts';

const POINTS = {
  precedent: 120,
  customForThisType: 100,
  custom: 70,
  lastWordOfType: 45,
  otherWordOfType: 12,
  foreignWord: -7,
  wordOfName: 6,
  anyResource: 22,
  payload: 12,
  ownIdentity: -25,
  sameName: 34,
  endsWithAttribute: 22,
  sameEnding: 12,
  required: 10,
  computed: -3,
  newBlock: -7,
  occupied: -30,
  deprecated: -30,
  otherType: -25,
} as const;

/** Endings that say which identifier an argument takes, and the order of preference when there is none. */
const IDENTIFIERS = ['id', 'name', 'arn', 'self_link', 'url', 'uri', 'identifier', 'email', 'result'];
/** Nearly every type has these, so sharing one means nothing. */
const COMMONPLACE = new Set([
  ...IDENTIFIERS,
  'name_prefix',
  'description',
  'tags',
  'labels',
  'region',
  'project',
  'type',
  'enabled',
  'force_destroy',
  'policy',
]);
/** Words for "whatever is at the other end". */
const OPEN_WORDS = new Set(['source', 'target', 'destination', 'resource']);
/** Arguments that take any value at all. */
const PAYLOADS = new Set(['content', 'value', 'values', 'input', 'secret_string', 'triggers', 'keepers']);

const SYNONYMS = new Map(Object.entries(connections.synonyms));
const CUSTOMS = new Map(
  Object.entries(connections.customs).map(([type, uses]) => [type, new Map<string, string>(Object.entries(uses))]),
);

const TAKES_ANY_ARN = new Set(connections.takesAnyArn);
/** The attribute that stands for a type where an argument's name does not ask for one. */
const KNOWN_BY = new Map(Object.entries(connections.knownBy));

function wordsOf(name: string): string[] {
  const words = name.split(/[_-]/).map((word) => word.replace(/ies$/, 'y').replace(/(?<=[^su]{2})s$/, ''));
  return words.flatMap((word) => SYNONYMS.get(word)?.split(' ') ?? word);
}

function endsWith(words: readonly string[], ending: readonly string[]): boolean {
  return (
    ending.length <= words.length && ending.every((word, index) => words[words.length - ending.length + index] === word)
  );
}

export interface Ends {
  /** Resource types; empty for other nodes. */
  readonly readerType: string;
  readonly sourceType: string;
  readonly sourceName: string;
  /** The attribute that the project already reads from this type of source, by the way to the argument. */
  readonly precedents?: ReadonlyMap<string, string>;
}

/** What an argument's name is about, and which identifier it asks for: `subnet` and `id` for `subnet_ids`. */
function readName({ path, name }: Pick<Slot, 'path' | 'name'>): { subject: string[]; identifier?: string } {
  const words = wordsOf(name);
  const identifier = IDENTIFIERS.find((candidate) => endsWith(words, candidate.split('_')));
  const subject = words.slice(0, words.length - (identifier?.split('_').length ?? 0));
  return { subject: subject.length > 0 ? subject : wordsOf(path.at(-1)?.type ?? ''), identifier };
}

function customOf(
  slot: Pick<Slot, 'path' | 'name'>,
  { readerType, sourceType }: Ends,
): { attribute: string; points: number } | undefined {
  const uses = CUSTOMS.get(sourceType);
  const exact = uses?.get(`${readerType}.${wayTo(slot)}`);
  if (exact !== undefined) return { attribute: exact, points: POINTS.customForThisType };
  const general = uses?.get(`*.${slot.name}`);
  return general === undefined ? undefined : { attribute: general, points: POINTS.custom };
}

/** How well the argument's name describes the source. */
export function nameFit(slot: Pick<Slot, 'path' | 'name'>, ends: Ends): number {
  const custom = customOf(slot, ends);
  if (custom) return custom.points;
  if (PAYLOADS.has(slot.name)) return POINTS.payload;
  if (TAKES_ANY_ARN.has(`${ends.readerType}.${wayTo(slot)}`)) return POINTS.anyResource;
  // A data source's own id comes from another block only when it looks up the same type.
  const isOwnIdentity = slot.path.length === 0 && slot.name === 'id';
  if (isOwnIdentity) return ends.readerType === ends.sourceType ? POINTS.anyResource : POINTS.ownIdentity;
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

/** Whether the names alone are good evidence. */
export function isLikely(fit: number): boolean {
  return fit >= POINTS.lastWordOfType + POINTS.foreignWord;
}

function leafOf(type: Type): Type {
  return type.kind === 'list' || type.kind === 'set' ? type.element : type;
}

function typePoints(slot: Slot, { type }: AttributeSchema): number {
  const [wanted, given] = [leafOf(slot.schema.type).kind, leafOf(type).kind];
  const listForOne = leafOf(type) !== type && !takesList(slot);
  if (slot.schema.type.kind === 'dynamic' || given === 'dynamic') return 0;
  return wanted === given && !listForOne ? 0 : POINTS.otherType;
}

function attributePoints(slot: Slot, attribute: string, ends: Ends): number {
  if (ends.precedents?.get(wayTo(slot)) === attribute) return POINTS.precedent;
  const custom = customOf(slot, ends);
  if (custom) return custom.attribute === attribute ? POINTS.sameName : 0;
  const identifier = TAKES_ANY_ARN.has(`${ends.readerType}.${wayTo(slot)}`) ? 'arn' : readName(slot).identifier;
  const [argumentWords, attributeWords] = [wordsOf(slot.name), wordsOf(attribute)];
  const shares = endsWith(argumentWords, attributeWords) || (!identifier && endsWith(attributeWords, argumentWords));
  if (shares && !COMMONPLACE.has(attribute) && !COMMONPLACE.has(slot.name) && !PAYLOADS.has(slot.name)) {
    return POINTS.sameName - 4 * Math.abs(argumentWords.length - attributeWords.length);
  }
  // A type that is known by its value, such as a parameter, gives that to an argument that is about something else.
  const knownBy = KNOWN_BY.get(ends.sourceType);
  const givesValue = knownBy !== undefined && knownBy !== 'arn' && !isLikely(nameFit(slot, ends));
  if (attribute === (givesValue ? knownBy : (identifier ?? knownBy))) return POINTS.endsWithAttribute;
  if (identifier !== undefined && endsWith(attributeWords, [identifier])) {
    const namesItself = wordsOf(ends.sourceType).includes(attributeWords[0] ?? '');
    return POINTS.sameEnding + (namesItself ? 4 : 0);
  }
  return IDENTIFIERS.includes(attribute) ? POINTS.sameEnding - 1 - IDENTIFIERS.indexOf(attribute) : 0;
}

/** The best attribute for a slot, and the score of the pair. */
export function scoreSlot(
  slot: Slot,
  attributes: ReadonlyMap<string, AttributeSchema>,
  ends: Ends,
): { attribute?: string; score: number } {
  const ranked = [...attributes].map(([attribute, schema]) => {
    const points = attributePoints(slot, attribute, ends) + typePoints(slot, schema);
    return { attribute, points: points + (schema.deprecated ? POINTS.deprecated : 0) };
  });
  const best = ranked.reduce<(typeof ranked)[number] | undefined>(
    (most, each) => (most && most.points >= each.points ? most : each),
    undefined,
  );
  const state =
    (isFree(slot) ? 0 : POINTS.occupied) +
    (slot.schema.required && !slot.current && slot.newBlocks === 0 ? POINTS.required : 0) +
    (slot.schema.deprecated ? POINTS.deprecated : 0) +
    (slot.schema.computed ? POINTS.computed : 0) +
    slot.newBlocks * POINTS.newBlock;
  return { attribute: best?.attribute, score: nameFit(slot, ends) + (best?.points ?? 0) + state };
}
