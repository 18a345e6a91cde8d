// Case changes map one code point to one, whatever surrounds it. JavaScript's would turn "ß" into "SS".

const ASCII = /^[\0-\x7f]*$/;
/** Letters that have a partner only since Unicode 15.1, which OpenTofu does not know. */
const PAIRED_LATER =
  /[\u019b\u0264\u1c89\u1c8a\ua7cb-\ua7cf\ua7d2-\ua7d5\ua7da-\ua7dc\u{10d50}-\u{10d85}\u{16ea0}-\u{16ed3}]/u;
const GREEK_WITH_IOTA = /[\u1f80-\u1f87\u1f90-\u1f97\u1fa0-\u1fa7\u1fb3\u1fc3\u1ff3]/;
const GEORGIAN = /[\u10d0-\u10ff]/;
const TITLE_DIGRAPHS = ['ǅ', 'ǈ', 'ǋ', 'ǲ'];
/** In ASCII a word is made of letters, digits and underscores. Beyond it, only spaces end one. */
const FIRST_OF_WORD = /(?<=^|[^\w\x80-\u{10ffff}]|\p{White_Space})\P{White_Space}/gu;

function upperLetter(letter: string): string {
  if (PAIRED_LATER.test(letter)) return letter;
  if (GREEK_WITH_IOTA.test(letter)) {
    const [base = '', ...accents] = letter.normalize('NFD');
    return (base.toUpperCase() + accents.join('')).normalize('NFC');
  }
  const upper = letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
}

function lowerLetter(letter: string): string {
  if (letter === 'İ') return 'i';
  return PAIRED_LATER.test(letter) ? letter : letter.toLowerCase();
}

function titleLetter(letter: string): string {
  if (GEORGIAN.test(letter)) return letter;
  return TITLE_DIGRAPHS.find((digraph) => digraph.toLowerCase() === letter.toLowerCase()) ?? upperLetter(letter);
}

export function toUpper(text: string): string {
  return ASCII.test(text) ? text.toUpperCase() : text.replace(/./gsu, upperLetter);
}

export function toLower(text: string): string {
  return ASCII.test(text) ? text.toLowerCase() : text.replace(/./gsu, lowerLetter);
}

export function toTitle(text: string): string {
  return text.replace(FIRST_OF_WORD, titleLetter);
}
