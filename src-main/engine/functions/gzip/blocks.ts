// Writes each block in the smallest of DEFLATE's three forms.
import type { BitWriter } from './bit-writer.ts';
import { codeLengths, codesFor, tally } from './huffman.ts';
import type { Block, Token } from './matches.ts';

type Alphabet = 'literal' | 'distance' | 'length';
type Lengths = Readonly<Partial<Record<Alphabet, readonly number[]>>>;

/** A Huffman-coded symbol and the plain bits after it. */
interface Coded {
  readonly alphabet: Alphabet;
  readonly symbol: number;
  readonly extra: number;
  readonly extraWidth: number;
}

const END_OF_BLOCK = 256;
const MAX_STORED_BYTES = 0xffff;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED_LENGTHS: Lengths = {
  literal: Array.from({ length: 288 }, (_, symbol) => (symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7)),
  distance: Array<number>(30).fill(5),
};

function coded(alphabet: Alphabet, symbol: number, extra = 0, extraWidth = 0): Coded {
  return { alphabet, symbol, extra, extraWidth };
}

/** Lengths and distances are coded like floats: a symbol for the top bits, and the rest as they are. */
function bucketed(alphabet: Alphabet, firstSymbol: number, value: number, topBits: number): Coded {
  const extraWidth = Math.max(32 - Math.clz32(value) - topBits, 0);
  const symbol = firstSymbol + (extraWidth << (topBits - 1)) + (value >> extraWidth);
  return coded(alphabet, symbol, value & ((1 << extraWidth) - 1), extraWidth);
}

function symbolsOf(token: Token): Coded[] {
  if (typeof token === 'number') return [coded('literal', token)];
  const length = token.length === 258 ? coded('literal', 285) : bucketed('literal', 257, token.length - 3, 3);
  return [length, bucketed('distance', 0, token.distance - 1, 2)];
}

/** Code lengths are themselves written with symbols for runs. */
function describeLengths(lengths: readonly number[]): Coded[] {
  const symbols: Coded[] = [];
  for (let index = 0; index < lengths.length;) {
    const length = lengths[index] ?? 0;
    const longestRun = length === 0 ? 138 : length === lengths[index - 1] ? 6 : 1;
    let run = 1;
    while (run < longestRun && lengths[index + run] === length) run++;
    if (run < 3) symbols.push(coded('length', length));
    else if (length !== 0) symbols.push(coded('length', 16, run - 3, 2));
    else symbols.push(run < 11 ? coded('length', 17, run - 3, 3) : coded('length', 18, run - 11, 7));
    index += run < 3 ? 1 : run;
  }
  return symbols;
}

function fitLengths(symbols: readonly Coded[], alphabet: Alphabet, maxLength: number): number[] {
  const used = symbols.filter((item) => item.alphabet === alphabet).map(({ symbol }) => symbol);
  return codeLengths(tally(used, used.reduce((highest, symbol) => Math.max(highest, symbol), 0) + 1), maxLength);
}

function bitCount(symbols: readonly Coded[], lengths: Lengths): number {
  return symbols.reduce((bits, item) => bits + (lengths[item.alphabet]?.[item.symbol] ?? 0) + item.extraWidth, 0);
}

function writeSymbols(output: BitWriter, symbols: readonly Coded[], lengths: Lengths): void {
  const codes = new Map(Object.entries(lengths).map(([alphabet, own]) => [alphabet, codesFor(own)]));
  for (const { alphabet, symbol, extra, extraWidth } of symbols) {
    output.write(codes.get(alphabet)?.[symbol] ?? 0, lengths[alphabet]?.[symbol] ?? 0);
    output.write(extra, extraWidth);
  }
}

export function writeStoredBlock(output: BitWriter, bytes: Buffer, isLast: boolean): void {
  output.write(Number(isLast), 3);
  output.skipToByte();
  output.write(bytes.length, 16);
  output.write(bytes.length ^ 0xffff, 16);
  for (const byte of bytes) output.write(byte, 8);
}

export function writeBlock(output: BitWriter, { tokens, bytes }: Block): void {
  const body = [...tokens.flatMap(symbolsOf), coded('literal', END_OF_BLOCK)];
  // The distance alphabet cannot be empty, and the symbol that fills it counts towards the sizes.
  const counted = body.some(({ alphabet }) => alphabet === 'distance') ? body : [...body, coded('distance', 0)];
  const literal = fitLengths(counted, 'literal', 15);
  const distance = fitLengths(counted, 'distance', 15);
  const table = describeLengths([...literal, ...distance]);
  const fitted = { literal, distance, length: fitLengths(table, 'length', 7) };
  const ordered = LENGTH_ORDER.map((symbol) => fitted.length[symbol] ?? 0);
  const listed = ordered.slice(0, Math.max(ordered.findLastIndex((length) => length > 0) + 1, 4));

  const fixedBits = 3 + bitCount(counted, FIXED_LENGTHS);
  const fittedBits = 17 + 3 * listed.length + bitCount(table, fitted) + bitCount(counted, fitted);
  if (bytes && bytes.length <= MAX_STORED_BYTES && (bytes.length + 5) * 8 < Math.min(fixedBits, fittedBits)) {
    writeStoredBlock(output, bytes, false);
  } else if (fixedBits <= fittedBits) {
    output.write(0b010, 3);
    writeSymbols(output, body, FIXED_LENGTHS);
  } else {
    output.write(0b100, 3);
    output.write(literal.length - 257, 5);
    output.write(distance.length - 1, 5);
    output.write(listed.length - 4, 4);
    for (const length of listed) output.write(length, 3);
    writeSymbols(output, [...table, ...body], fitted);
  }
}
