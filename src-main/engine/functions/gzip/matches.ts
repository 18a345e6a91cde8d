// Finds repeated bytes. Every constant here shapes the output.

export interface Match {
  readonly length: number;
  readonly distance: number;
}

/** A number is a byte that stands for itself. */
export type Token = number | Match;

export interface Block {
  readonly tokens: readonly Token[];
  /** The bytes that it covers, unless their start has left the buffer. */
  readonly bytes: Buffer | undefined;
}

const WINDOW = 32 * 1024;
const SHORTEST = 4;
const LONGEST = 258;
/** A match this long ends the search. */
const LONG_ENOUGH = 128;
/** A match this long is taken without looking for a better one a byte later. */
const TAKEN_AT_ONCE = 16;
const MAX_CANDIDATES = 128;
const MAX_DISTANCE_OF_SHORTEST = 4096;
const TOKENS_PER_BLOCK = 16 * 1024;
const HASH_BITS = 17;
const HASH_FACTOR = 0x1e35a7bd;

/** Earlier positions by the hash of their first four bytes, latest first. */
class History {
  private readonly data: Buffer;
  private readonly latest = new Int32Array(1 << HASH_BITS).fill(-1);
  private readonly earlier = new Int32Array(WINDOW);
  private indexedUpTo = 0;

  constructor(data: Buffer) {
    this.data = data;
  }

  private indexThrough(position: number): void {
    for (; this.indexedUpTo <= position; this.indexedUpTo++) {
      const hash = Math.imul(this.data.readInt32BE(this.indexedUpTo), HASH_FACTOR) >>> (32 - HASH_BITS);
      this.earlier[this.indexedUpTo % WINDOW] = this.latest[hash] ?? -1;
      this.latest[hash] = this.indexedUpTo;
    }
  }

  longestMatch(position: number, bufferStart: number): Match | undefined {
    const { data } = this;
    const limit = Math.min(LONGEST, data.length - position);
    if (limit < SHORTEST) return undefined;
    this.indexThrough(position);

    const oldest = Math.max(position - WINDOW, bufferStart);
    let best: Match | undefined;
    let candidate = position;
    for (let tried = 0; tried < MAX_CANDIDATES && candidate > oldest; tried++) {
      candidate = this.earlier[candidate % WINDOW] ?? -1;
      if (candidate < oldest) break;
      let length = 0;
      while (length < limit && data[candidate + length] === data[position + length]) length++;
      const distance = position - candidate;
      const needed = distance > MAX_DISTANCE_OF_SHORTEST ? SHORTEST + 1 : SHORTEST;
      if (length < needed || length <= (best?.length ?? 0)) continue;
      best = { length, distance };
      if (length >= Math.min(limit, LONG_ENOUGH)) break;
    }
    return best;
  }
}

export function* findBlocks(data: Buffer): Generator<Block> {
  const history = new History(data);
  // Go holds two windows of input, and drops the older just before it runs out.
  let bufferStart = 0;
  function slideTo(position: number): void {
    const bufferEnd = bufferStart + 2 * WINDOW;
    if (bufferEnd < data.length && bufferEnd - position < SHORTEST + LONGEST) bufferStart += WINDOW;
  }
  function matchAt(position: number): Match | undefined {
    slideTo(position);
    return history.longestMatch(position, bufferStart);
  }

  let tokens: Token[] = [];
  let blockStart = 0;
  let match = matchAt(0);
  for (let position = 0; position < data.length;) {
    slideTo(position + 1);
    const next = (match?.length ?? 0) < TAKEN_AT_ONCE ? matchAt(position + 1) : undefined;
    const taken = match !== undefined && match.length >= (next?.length ?? 0) ? match : undefined;
    tokens.push(taken ?? data.readUInt8(position));
    position += taken?.length ?? 1;
    if (tokens.length === TOKENS_PER_BLOCK || position === data.length) {
      yield { tokens, bytes: blockStart >= bufferStart ? data.subarray(blockStart, position) : undefined };
      tokens = [];
      blockStart = position;
    }
    match = taken ? matchAt(position) : next;
  }
}
