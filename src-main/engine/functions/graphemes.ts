const ONE_UNIT_EACH = /^[\0-\f\x0e-\u02ff]*$/;

// OpenTofu has the rules of Unicode 15.0. Later ones also join a consonant to the virama before it.
const CONJUNCT_JOINT = /(?<=[\p{M}\u200d])(?=\p{Lo})(?![\u0e33\u0eb3])/u;

let segmenter: Intl.Segmenter | undefined;

/** What the language counts as characters. */
export function graphemesOf(text: string): string[] {
  if (ONE_UNIT_EACH.test(text)) return text.split('');
  const segments = (segmenter ??= new Intl.Segmenter('en'));
  // The segmenter slows down on long text, and there is always a boundary between these two characters.
  return text
    .split(/(?<=[\n -~])(?=[ -~])/)
    .flatMap((piece) =>
      piece.length === 1 ? piece : [...segments.segment(piece)].flatMap(({ segment }) => segment.split(CONJUNCT_JOINT)),
    );
}

export function countGraphemes(text: string): number {
  return ONE_UNIT_EACH.test(text) ? text.length : graphemesOf(text).length;
}
