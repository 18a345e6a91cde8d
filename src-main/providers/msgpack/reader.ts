import { CodecError } from './format.ts';

/** One msgpack item. The members of an array or a map are the items that follow it. */
export type Item =
  | { readonly kind: 'nil' }
  | { readonly kind: 'bool'; readonly value: boolean }
  | { readonly kind: 'integer'; readonly value: number | bigint }
  | { readonly kind: 'float'; readonly value: number }
  /** Binary data too: providers use it only for text. */
  | { readonly kind: 'text'; readonly value: string }
  | { readonly kind: 'array' | 'map'; readonly size: number }
  | { readonly kind: 'extension'; readonly type: number; readonly content: Uint8Array };

const NIL: Item = { kind: 'nil' };

export class Reader {
  readonly #buffer: Buffer;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get atEnd(): boolean {
    return this.#position === this.#buffer.length;
  }

  /** Moves past `size` bytes and returns where they start. */
  #take(size: number): number {
    const start = this.#position;
    if (start + size > this.#buffer.length) throw new CodecError('the data ends too early');
    this.#position += size;
    return start;
  }

  #unsigned(size: number): number {
    return this.#buffer.readUIntBE(this.#take(size), size);
  }

  #text(size: number): Item {
    return { kind: 'text', value: this.#buffer.toString('utf8', this.#take(size), this.#position) };
  }

  #extension(size: number): Item {
    const type = this.#unsigned(1);
    return { kind: 'extension', type, content: this.#buffer.subarray(this.#take(size), this.#position) };
  }

  #integer(size: number, signed: boolean): Item {
    const start = this.#take(size);
    const buffer = this.#buffer;
    if (size === 8)
      return { kind: 'integer', value: signed ? buffer.readBigInt64BE(start) : buffer.readBigUInt64BE(start) };
    return { kind: 'integer', value: signed ? buffer.readIntBE(start, size) : buffer.readUIntBE(start, size) };
  }

  /** Within each range of codes, the size that follows doubles from one code to the next. */
  next(): Item {
    const code = this.#unsigned(1);
    if (code < 0x80) return { kind: 'integer', value: code };
    if (code < 0x90) return { kind: 'map', size: code & 0x0f };
    if (code < 0xa0) return { kind: 'array', size: code & 0x0f };
    if (code < 0xc0) return this.#text(code & 0x1f);
    if (code === 0xc0) return NIL;
    if (code === 0xc1) throw new CodecError('the data is not msgpack');
    if (code <= 0xc3) return { kind: 'bool', value: code === 0xc3 };
    if (code <= 0xc6) return this.#text(this.#unsigned(1 << (code - 0xc4)));
    if (code <= 0xc9) return this.#extension(this.#unsigned(1 << (code - 0xc7)));
    if (code === 0xca) return { kind: 'float', value: this.#buffer.readFloatBE(this.#take(4)) };
    if (code === 0xcb) return { kind: 'float', value: this.#buffer.readDoubleBE(this.#take(8)) };
    if (code <= 0xcf) return this.#integer(1 << (code - 0xcc), false);
    if (code <= 0xd3) return this.#integer(1 << (code - 0xd0), true);
    if (code <= 0xd8) return this.#extension(1 << (code - 0xd4));
    if (code <= 0xdb) return this.#text(this.#unsigned(1 << (code - 0xd9)));
    if (code <= 0xdd) return { kind: 'array', size: this.#unsigned(2 << (code - 0xdc)) };
    if (code <= 0xdf) return { kind: 'map', size: this.#unsigned(2 << (code - 0xde)) };
    return { kind: 'integer', value: code - 0x100 };
  }

  /** Moves past the next item and all its members. */
  skip(): void {
    for (let left = 1; left > 0; left--) {
      const item = this.next();
      if (item.kind === 'array') left += item.size;
      if (item.kind === 'map') left += 2 * item.size;
    }
  }
}
