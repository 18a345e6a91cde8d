// Many DEFLATE streams (RFC 1951) hold the same data. `base64gzip` results go into attributes such as `user_data`,
// where a different stream would replace a server. So this compressor makes the same choices as Go's, which
// OpenTofu uses and zlib does not.
import { loadPackage } from '../lazy-packages.ts';
import { BitWriter } from './bit-writer.ts';
import { writeBlock, writeStoredBlock } from './blocks.ts';
import { findBlocks } from './matches.ts';

/** No name, no time, and an unknown operating system. */
const HEADER = Buffer.from('1f8b08000000000000ff', 'hex');

export function gzip(data: Buffer): Buffer {
  const output = new BitWriter();
  for (const block of findBlocks(data)) writeBlock(output, block);
  // OpenTofu flushes the stream and then closes it, and each of those leaves an empty block.
  for (const isLast of [false, true]) writeStoredBlock(output, Buffer.alloc(0), isLast);
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(loadPackage('node:zlib').crc32(data));
  trailer.writeUInt32LE(data.length, 4);
  return Buffer.concat([HEADER, output.bytes(), trailer]);
}
