/** Fills each byte from its lowest bit up. */
export class BitWriter {
  private buffer = Buffer.alloc(1024);
  private bitCount = 0;

  /** At most 16 bits. */
  write(value: number, width: number): void {
    const index = this.bitCount >>> 3;
    if (index + 4 > this.buffer.length) this.buffer = Buffer.concat([this.buffer], this.buffer.length * 2);
    this.buffer.writeUInt32LE(this.buffer.readUInt8(index) | (value << (this.bitCount & 7)), index);
    this.bitCount += width;
  }

  skipToByte(): void {
    this.write(0, -this.bitCount & 7);
  }

  bytes(): Buffer {
    return this.buffer.subarray(0, Math.ceil(this.bitCount / 8));
  }
}
