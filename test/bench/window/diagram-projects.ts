// The folders whose diagrams are timed.
import { basename, resolve } from 'node:path';
import { scratchFolder } from '../../support/scratch.ts';

const TYPES = ['aws_instance', 'aws_lambda_function', 'aws_db_instance', 'aws_sqs_queue', 'aws_s3_bucket'];

let seed = 1;
const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
const addressOf = (index: number) => `${TYPES[index % TYPES.length]}.r${index}`;

function block(index: number, reads: number[], placement = '') {
  const uses = reads.map((other) => `${addressOf(other)}.id`).join(', ');
  return `resource "${TYPES[index % TYPES.length]}" "r${index}" {\n  name = "r${index}"\n  uses = [${uses}]\n${placement}}`;
}

/** A network of four subnets for each hundred blocks. Each resource reads one or two of the ten before it. */
function networks(blocks: number) {
  return Array.from({ length: blocks }, (_, index) => {
    const [network, place] = [Math.floor(index / 100), index % 100];
    if (place === 0) return `resource "aws_vpc" "v${network}" {}`;
    if (place < 5) return `resource "aws_subnet" "s${network}_${place}" { vpc_id = aws_vpc.v${network}.id }`;
    const reads =
      place === 5 ? [] : Array.from({ length: 1 + below(2) }, () => index - 1 - below(Math.min(10, place - 5)));
    return block(index, reads, `  subnet_id = aws_subnet.s${network}_${1 + Math.floor((place - 5) / 24)}.id\n`);
  });
}

/** One connected graph without containers. Each resource reads one or two of the fifty before it. */
function tangle(blocks: number) {
  return Array.from({ length: blocks }, (_, index) =>
    block(index, index === 0 ? [] : Array.from({ length: 1 + below(2) }, () => index - 1 - below(Math.min(50, index)))),
  );
}

export const SHAPES = { networks, tangle };

export function generatedFolder(shape: keyof typeof SHAPES, blocks: number) {
  seed = 1;
  return scratchFolder({ 'main.tf': SHAPES[shape](blocks).join('\n') });
}

/** The folders that were named, or else one of 2,000 blocks in each shape. */
export function chosenFolders(names: readonly string[]) {
  if (names.length > 0) return names.map((name) => ({ name: basename(name), folder: resolve(name), isLarge: false }));
  return Object.keys(SHAPES).map((shape) => ({
    name: `2,000 blocks, ${shape}`,
    folder: generatedFolder(shape, 2000),
    isLarge: true,
  }));
}
