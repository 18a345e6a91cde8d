/** The first bytes of one kind of item: for a size that fits into it, and for sizes of 8, 16 and 32 bits. */
interface Header {
  readonly short?: { readonly code: number; readonly below: number };
  readonly size8?: number;
  readonly size16: number;
  readonly size32: number;
}

const TEXT: Header = { short: { code: 0xa0, below: 32 }, size8: 0xd9, size16: 0xda, size32: 0xdb };
const BINARY: Header = { size8: 0xc4, size16: 0xc5, size32: 0xc6 };
const ARRAY: Header = { short: { code: 0x90, below: 16 }, size16: 0xdc, size32: 0xdd };
const MAP: Header = { short: { code: 0x80, below: 16 }, size16: 0xde, size32: 0xdf };
const EXTENSION: Header = { size8: 0xc7, size16: 0xc8, size32: 0xc9 };
const LONGEST_HEADER = 9;

/** Writes msgpack's items. Libraries for it round large integers and refuse some map keys. */
export class Writer {
  #buffer = Buffer.allocUnsafe(512);
  #end = 0;

  #reserve(size: number): void {
    if (this.#end + size <= this.#buffer.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.#end + size));
    this.#buffer.copy(larger, 0, 0, this.#end);
    this.#buffer = larger;
  }

  /** Also makes room for a number after it. */
  #code(code: number): void {
    this.#reserve(LONGEST_HEADER);
    this.#buffer[this.#end++] = code;
  }

  #header({ short, size8, size16, size32 }: Header, size: number): void {
    if (short && size < short.below) return this.#code(short.code | size);
    if (size8 !== undefined && size <= 0xff) {
      this.#code(size8);
      this.#end = this.#buffer.writeUInt8(size, this.#end);
    } else {
      this.#code(size <= 0xffff ? size16 : size32);
      this.#end = this.#buffer.writeUIntBE(size, this.#end, size <= 0xffff ? 2 : 4);
    }
  }

  #bytes(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.#end);
    this.#end += bytes.length;
  }

  nil(): void {
    this.#code(0xc0);
  }

  bool(value: boolean): void {
    this.#code(value ? 0xc3 : 0xc2);
  }

  /** Must fit into 64 bits with a sign. */
  integer(value: number | bigint): void {
    if (value >= -32 && value < 128) return this.#code(Number(value) & 0xff);
    const isShort = value >= -(2 ** 31) && value < 2 ** 31;
    this.#code(isShort ? 0xd2 : 0xd3);
    this.#end = isShort
      ? this.#buffer.writeInt32BE(Number(value), this.#end)
      : this.#buffer.writeBigInt64BE(BigInt(value), this.#end);
  }

  float(value: number): void {
    this.#code(0xcb);
    this.#end = this.#buffer.writeDoubleBE(value, this.#end);
  }

  text(text: string): void {
    const size = Buffer.byteLength(text);
    this.#header(TEXT, size);
    this.#reserve(size);
    this.#end += this.#buffer.write(text, this.#end);
  }

  binary(bytes: Uint8Array): void {
    this.#header(BINARY, bytes.length);
    this.#bytes(bytes);
  }

  array(length: number): void {
    this.#header(ARRAY, length);
  }

  map(size: number): void {
    this.#header(MAP, size);
  }

  extension(type: number, content: Uint8Array): void {
    if (content.length === 1) this.#code(0xd4);
    else this.#header(EXTENSION, content.length);
    this.#code(type);
    this.#bytes(content);
  }

  finish(): Uint8Array {
    return this.#buffer.subarray(0, this.#end);
  }
}
